#include "widgets/common/parts.h"

#include "widgets/common/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QMessageBox>
#include <QTimer>

namespace chainlook {

QLabel* makeLabel(const QString& text, const char* role) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setProperty("role", role);
    return label;
}

QPushButton* makeButton(QAction* action, const char* role) {
    auto* button = new QPushButton;
    button->setProperty("role", role);
    button->setFocusPolicy(Qt::TabFocus);
    const auto mirror = [=] {
        button->setText(action->text());
        button->setToolTip(action->toolTip());
        button->setEnabled(action->isEnabled());
        button->setCheckable(action->isCheckable());
        button->setChecked(action->isChecked());
    };
    mirror();
    QObject::connect(action, &QAction::changed, button, mirror);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(button, &QPushButton::clicked, button, mirror);
    return button;
}

QToolBar* makeToolBar(const QList<QAction*>& actions) {
    auto* bar = new QToolBar;
    bar->setIconSize({20, 20});
    for (QAction* action : actions) {
        if (action == nullptr) {
            bar->addSeparator();
        } else {
            bar->addAction(action);
        }
    }
    return bar;
}

QWidget* sideBySide(QWidget* left, QWidget* middle, QWidget* right) {
    auto* page = new QWidget;
    auto* row = new QHBoxLayout(page);
    row->setContentsMargins({});
    row->setSpacing(0);
    for (QWidget* part : {left, middle, right}) {
        if (part != nullptr) {
            row->addWidget(part, part == middle ? 1 : 0);
        }
    }
    return page;
}

void fillWith(QWidget* widget, QWidget* content) {
    auto* layout = new QVBoxLayout(widget);
    layout->setContentsMargins({});
    layout->addWidget(content);
}

void makePlain(QTableView& table) {
    table.setEditTriggers(QAbstractItemView::NoEditTriggers);
    table.setSelectionBehavior(QAbstractItemView::SelectRows);
    table.setSelectionMode(QAbstractItemView::SingleSelection);
    table.setShowGrid(false);
    table.verticalHeader()->hide();
    table.horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table.horizontalHeader()->setHighlightSections(false);
}

bool confirm(QWidget* parent, const QString& question, const QString& verb) {
    QMessageBox box(QMessageBox::NoIcon, "Chainlook", question, QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    const QPushButton* agree = box.addButton(verb, QMessageBox::AcceptRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == agree;
}

void whenRowsChange(const QAbstractItemModel* model, QObject* owner, const std::function<void()>& refresh) {
    auto* soon = new QTimer(owner);
    soon->setSingleShot(true);
    QObject::connect(soon, &QTimer::timeout, owner, refresh);
    const auto schedule = [soon] { soon->start(0); };
    QObject::connect(model, &QAbstractItemModel::modelReset, soon, schedule);
    QObject::connect(model, &QAbstractItemModel::layoutChanged, soon, schedule);
    QObject::connect(model, &QAbstractItemModel::rowsInserted, soon, schedule);
    QObject::connect(model, &QAbstractItemModel::rowsRemoved, soon, schedule);
    QObject::connect(model, &QAbstractItemModel::dataChanged, soon,
                     [schedule](const QModelIndex&, const QModelIndex&, const QList<int>& roles) {
                         if (roles.isEmpty()) {
                             schedule();
                         }
                     });
    schedule();
}

QWidget* makeEmptyState(const QString& icon, const QString& title, const QString& advice,
                        const QList<QAction*>& actions) {
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setSpacing(14);
    column->addStretch(2);
    QLabel* picture = makeLabel({});
    picture->setPixmap(theme::icon(icon).pixmap(72));
    QLabel* heading = makeLabel(title, "title");
    heading->setObjectName("title");
    for (QLabel* label : {picture, heading, makeLabel(advice, "quiet")}) {
        label->setAlignment(Qt::AlignCenter);
        column->addWidget(label);
    }
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    for (QAction* action : actions) {
        buttons->addWidget(makeButton(action, action == actions.first() ? "primary" : ""));
    }
    buttons->addStretch();
    column->addSpacing(6);
    column->addLayout(buttons);
    column->addStretch(3);
    return page;
}

Banner::Banner() : m_text(makeLabel({})) {
    setObjectName("banner");
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* close = new QPushButton("Dismiss");
    connect(close, &QPushButton::clicked, this, &Banner::dismiss);
    auto* row = new QHBoxLayout(this);
    row->addWidget(m_text, 1);
    row->addWidget(close);
    hide();
}

void Banner::add(const QString& message) {
    constexpr qsizetype mostShown = 4;
    m_messages.removeAll(message);
    m_messages.prepend(message);
    m_text->setText(m_messages.mid(0, mostShown).join('\n') +
                    (m_messages.size() > mostShown ? QString("\nand %1 more").arg(m_messages.size() - mostShown) : ""));
    show();
}

void Banner::dismiss() {
    m_messages.clear();
    hide();
}

} // namespace chainlook
