#include "widgets/common/actions.h"

#include "widgets/common/parts.h"
#include "widgets/common/theme.h"

namespace chainlook {

void showError(QWidget* widget, const QString& message) {
    if (auto* banner = widget->window()->findChild<Banner*>()) {
        banner->add(message);
    } else {
        qWarning("%s", qUtf8Printable(message));
    }
}

bool attempt(QWidget* widget, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        showError(widget, QString::fromUtf8(error.what()));
        return false;
    }
}

QAction* makeAction(QWidget* owner, const ActionSpec& spec, const std::function<void()>& run) {
    static int made = 0;
    QAction* action = owner->addAction(theme::icon(spec.icon), spec.text);
    action->setObjectName(spec.text);
    action->setShortcuts(spec.keys);
    action->setStatusTip(spec.tip);
    action->setToolTip(spec.tip + " (" + spec.keys.first().toString(QKeySequence::NativeText) + ')');
    action->setProperty("menu", static_cast<int>(spec.menu));
    action->setProperty("order", ++made);
    QObject::connect(action, &QAction::triggered, owner, [owner, run] { attempt(owner, run); });
    return action;
}

QList<QAction*> actionsFor(Menu menu, const QWidget* root) {
    QList<QAction*> actions = root->findChildren<QAction*>();
    actions.removeIf(
        [&](const QAction* action) { return action->property("menu") != QVariant(static_cast<int>(menu)); });
    std::ranges::sort(actions, {}, [](const QAction* action) { return action->property("order").toInt(); });
    return actions;
}

} // namespace chainlook
