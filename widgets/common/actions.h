#pragma once

#include <QAction>
#include <QWidget>

#include <functional>

namespace chainlook {

enum class Menu : uint8_t { File, Edit, Order, Case, Dataset, Train, Inspect, View, Go, Help };

struct ActionSpec {
    Menu menu;
    QString text;
    QList<QKeySequence> keys;
    QString tip;
    QString icon;
};

/// Runs `work`, and shows what it throws on the banner of the window around `widget`. Returns whether it succeeded.
bool attempt(QWidget* widget, const std::function<void()>& work);
void showError(QWidget* widget, const QString& message);

/// The only way in which actions are made, so that each has a menu entry, a shortcut and a tooltip. The action belongs
/// to `owner`, and its shortcut works while that is visible. Its object name is its text.
QAction* makeAction(QWidget* owner, const ActionSpec& spec, const std::function<void()>& run);

/// The actions of `root` and of the widgets in it that belong in `menu`, in the order in which they were made.
QList<QAction*> actionsFor(Menu menu, const QWidget* root);

} // namespace chainlook
