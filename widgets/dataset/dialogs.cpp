#include "widgets/dataset/dialogs.h"

#include "widgets/common/convert.h"
#include "widgets/common/parts.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace chainlook {
namespace {

class FormDialog : public QDialog {
public:
    FormDialog(QWidget* parent, const QString& title, const QString& advice)
        : QDialog(parent), m_form(new QFormLayout(this)) {
        setWindowTitle(title);
        setMinimumWidth(460);
        m_form->setSpacing(10);
        m_form->addRow(makeLabel(advice));
    }

    template <typename Field>
    Field* add(const QString& name) {
        auto* field = new Field;
        field->setObjectName(name);
        m_form->addRow(name, field);
        return field;
    }

    bool ask(const QString& verb) {
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        buttons->addButton(verb, QDialogButtonBox::AcceptRole)->setProperty("role", "primary");
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        m_form->addRow(buttons);
        return exec() == Accepted;
    }

private:
    QFormLayout* m_form;
};

} // namespace

std::optional<std::string> askForKind(QWidget* parent, const std::vector<std::string>& kinds) {
    FormDialog dialog(parent, "Choose a class",
                      "These labels have several classes, and a project counts one kind of object.");
    auto* choice = dialog.add<QComboBox>("Class");
    for (const std::string& kind : kinds) {
        choice->addItem(toQt(kind));
    }
    return dialog.ask("Import") ? std::optional(kinds[choice->currentIndex()]) : std::nullopt;
}

std::optional<std::pair<Ratios, uint64_t>> askForRatios(QWidget* parent) {
    FormDialog dialog(
        parent, "Split anew",
        "Every photo gets a new split. Copies stay together, and counts are balanced. This can be undone.");
    const auto addNumber = [&](const QString& name, double value, int most) {
        auto* field = dialog.add<QSpinBox>(name);
        field->setRange(0, most);
        field->setValue(static_cast<int>(value));
        return field;
    };
    const std::array shares{addNumber("Train share", defaultRatios[0], 100),
                            addNumber("Val share", defaultRatios[1], 100),
                            addNumber("Test share", defaultRatios[2], 100)};
    const QSpinBox* seed = addNumber("Seed", 1, std::numeric_limits<int>::max());
    if (!dialog.ask("Split")) {
        return std::nullopt;
    }
    Ratios ratios{};
    std::ranges::transform(shares, ratios.begin(), &QSpinBox::value);
    return std::pair(ratios, seed->value());
}

std::optional<std::pair<const Format*, fs::path>> askForExport(QWidget* parent) {
    FormDialog dialog(parent, "Export",
                      "Approved photos go out with their labels, a folder a split, and without their metadata.");
    auto* format = dialog.add<QComboBox>("Format");
    for (const Format& known : formats()) {
        format->addItem(toQt(known.title));
    }
    auto* folder = dialog.add<QLineEdit>("New folder");
    folder->setText(QDir::home().filePath(QDateTime::currentDateTime().toString("'chainlook-export-'yyyy-MM-dd-HHmm")));
    QAction* browse = folder->addAction(QIcon(":/icons/open.svg"), QLineEdit::TrailingPosition);
    browse->setToolTip("Choose where");
    QObject::connect(browse, &QAction::triggered, folder, [folder] {
        const QString chosen = QFileDialog::getSaveFileName(folder, "Name the new folder", folder->text(), {}, nullptr,
                                                            QFileDialog::ShowDirsOnly);
        if (!chosen.isEmpty()) {
            folder->setText(chosen);
        }
    });
    if (!dialog.ask("Export") || folder->text().trimmed().isEmpty()) {
        return std::nullopt;
    }
    return std::pair(&formats()[format->currentIndex()], toPath(folder->text()));
}

void showReport(QWidget* parent, const std::string& summary, const std::vector<std::string>& details,
                const QString& offer, const std::function<void()>& accept) {
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("report");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Report");
    dialog->setMinimumWidth(640);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(makeLabel(toQt(summary), "heading"));
    if (!details.empty()) {
        auto* text = new QPlainTextEdit(toQt(joined(details, "\n")));
        text->setReadOnly(true);
        column->addWidget(text, 1);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
    if (!offer.isEmpty()) {
        QPushButton* button = buttons->addButton(offer, QDialogButtonBox::ActionRole);
        button->setAutoDefault(false);
        QObject::connect(button, &QPushButton::clicked, parent, [dialog, accept] {
            dialog->close();
            accept();
        });
    }
    column->addWidget(buttons);
    dialog->show();
}

} // namespace chainlook
