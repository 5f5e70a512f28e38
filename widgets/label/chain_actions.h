#pragma once

#include "widgets/canvas/photo_editor.h"

namespace chainlook {

/// Gives an editor the actions that change the order of counting: reverse, split, join, reorder and link anew.
void addChainActions(PhotoEditor& editor);

} // namespace chainlook
