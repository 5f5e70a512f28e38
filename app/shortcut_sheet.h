#pragma once

#include <QMenuBar>

namespace chainlook {

/// Shows every action of the menus with its keys, and what the mouse does on a photo.
void showShortcutSheet(QMenuBar* menus);

} // namespace chainlook
