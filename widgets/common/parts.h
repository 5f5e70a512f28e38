#pragma once

#include <QAbstractItemModel>
#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QTableView>
#include <QToolBar>

/// Small pieces that every workspace is built from.
namespace chainlook {

/// Plain text, whatever it holds, styled by its `role` in the theme.
QLabel* makeLabel(const QString& text, const char* role = "");
/// A button that stands for `action`.
QPushButton* makeButton(QAction* action, const char* role = "");
/// A null entry is a separator.
QToolBar* makeToolBar(const QList<QAction*>& actions);
/// Makes `content` all that `widget` shows.
void fillWith(QWidget* widget, QWidget* content);
/// A table to read: no grid, no row numbers, no editing.
void makePlain(QTableView& table);
/// Asks in plain text, with `verb` on the button that agrees.
bool confirm(QWidget* parent, const QString& question, const QString& verb);

/// `middle` takes the room that the other two leave. Either of those may be null.
QWidget* sideBySide(QWidget* left, QWidget* middle, QWidget* right);
/// Calls `refresh` soon, and again after each burst of changes to the model's rows or their text.
void whenRowsChange(const QAbstractItemModel* model, QObject* owner, const std::function<void()>& refresh);
/// What an empty workspace shows: what it is for, and what to do next.
QWidget* makeEmptyState(const QString& icon, const QString& title, const QString& advice,
                        const QList<QAction*>& actions);

/// A strip for errors, which stay until they are dismissed and never block the window.
class Banner : public QFrame {
    Q_OBJECT

public:
    Banner();
    void add(const QString& message);
    void dismiss();
    [[nodiscard]] const QStringList& messages() const { return m_messages; }

private:
    QLabel* m_text;
    QStringList m_messages;
};

} // namespace chainlook
