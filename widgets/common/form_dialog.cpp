#include "widgets/common/form_dialog.h"

#include "widgets/common/parts.h"

#include <QPushButton>

namespace chainlook {

FormDialog::FormDialog(QWidget* parent, const QString& title)
    : QDialog(parent), m_form(new QFormLayout), m_problem(makeLabel({}, "notice")), m_buttons(new QHBoxLayout) {
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    setProperty("touch", true);
    setMinimumWidth(560);
    m_problem->setObjectName("problem");
    m_problem->hide();
    m_form->setSpacing(10);

    m_buttons->addStretch();

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 14, 20, 16);
    column->setSpacing(12);
    column->addWidget(makeLabel(title, "title"));
    column->addLayout(m_form, 1);
    column->addWidget(m_problem);
    column->addLayout(m_buttons);
}

void FormDialog::addField(const QString& label, QWidget* field) {
    QLabel* name = makeLabel(label);
    name->setWordWrap(false);
    name->setMinimumHeight(48);
    name->setBuddy(field);
    m_form->addRow(name, field);
}

QLineEdit* FormDialog::addText(const QString& label, const QString& text) {
    auto* field = new QLineEdit(text);
    field->setObjectName(label);
    addField(label, field);
    return field;
}

QSpinBox* FormDialog::addNumber(const QString& label, int value, int least, int most) {
    auto* number = new QSpinBox;
    number->setObjectName(label);
    number->setAccessibleName(label);
    number->setRange(least, most);
    number->setValue(value);
    addField(label, withSteppers(number));
    return number;
}

bool FormDialog::attempt(const std::function<void()>& work) {
    m_problem->hide();
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        m_problem->setText(QString::fromUtf8(error.what()));
        m_problem->show();
        resize(size().expandedTo({0, heightForWidth(width())}));
        return false;
    }
}

QPushButton* FormDialog::addButton(const QString& verb, const std::function<void()>& work, bool closes) {
    auto* button = new QPushButton(verb);
    button->setObjectName(verb);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, [this, work, closes] {
        if (attempt(work) && closes) {
            accept();
        }
    });
    m_buttons->addWidget(button);
    return button;
}

void FormDialog::ask(const QString& verb, const std::function<void()>& work) {
    QPushButton* button = addButton(verb, work);
    button->setProperty("role", "primary");
    button->setDefault(true);
    openWith("Cancel");
}

void FormDialog::present() {
    openWith("Close");
}

/// The button comes last, so that typing starts in the first field.
void FormDialog::openWith(const QString& wayOut) {
    auto* button = new QPushButton(wayOut);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, &QDialog::reject);
    m_buttons->insertWidget(0, button);
    open();
}

QWidget* withSteppers(QSpinBox* number) {
    const auto stepper = [number](const QString& sign, int step) {
        auto* button = new QPushButton(sign);
        button->setMinimumWidth(64);
        button->setFocusPolicy(Qt::NoFocus);
        button->setAutoDefault(false);
        button->setAutoRepeat(true);
        QObject::connect(button, &QPushButton::clicked, number, [=] { number->stepBy(step); });
        return button;
    };
    number->setAlignment(Qt::AlignCenter);
    QWidget* row = sideBySide(stepper("−", -1), number, stepper("+", 1));
    row->layout()->setSpacing(6);
    return row;
}

} // namespace chainlook
