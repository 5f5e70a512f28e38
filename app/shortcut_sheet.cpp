#include "app/shortcut_sheet.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>

namespace chainlook {
namespace {

using Rows = QList<std::pair<QString, QString>>;

QString section(const QString& title, const Rows& rows) {
    QString html = "<tr><td colspan=2><h3>" + title.toHtmlEscaped() + "</h3></td></tr>";
    for (const auto& [what, keys] : rows) {
        html += "<tr><td>" + what.toHtmlEscaped() + "&nbsp;&nbsp;&nbsp;</td><td><b>" + keys.toHtmlEscaped() +
                "</b></td></tr>";
    }
    return html + "<tr><td></td></tr>";
}

} // namespace

void showShortcutSheet(QMenuBar* menus) {
    std::array<QString, 3> columns{section("On a photo", {{"Add a mark", "Click"},
                                                          {"Move a mark", "Drag it"},
                                                          {"Remove a mark", "Right-click"},
                                                          {"Select several", "Shift+drag"},
                                                          {"Nudge", "Arrow keys"},
                                                          {"Select none", "Esc"},
                                                          {"Zoom", "Scroll"},
                                                          {"Pan", "Space+drag"},
                                                          {"Hide the marks", "Hold H"}})};
    for (const QAction* menu : menus->actions()) {
        Rows rows;
        for (const QAction* action : menu->menu()->actions()) {
            if (!action->isSeparator()) {
                rows.append({action->text(), action->shortcut().toString(QKeySequence::NativeText)});
            }
        }
        *std::ranges::min_element(columns, {}, &QString::size) += section(menu->text().remove('&'), rows);
    }
    auto* dialog = new QDialog(menus->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Shortcuts");
    auto* row = new QHBoxLayout(dialog);
    row->setContentsMargins(24, 20, 24, 8);
    row->setSpacing(36);
    for (const QString& column : columns) {
        row->addWidget(new QLabel("<table cellpadding=1>" + column + "</table>"), 0, Qt::AlignTop);
    }
    dialog->show();
}

} // namespace chainlook
