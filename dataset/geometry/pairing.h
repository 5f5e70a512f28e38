#pragma once

#include "dataset/geometry/mark.h"

namespace chainlook {

/// Pairs marks one to one, as many as can be, within 1.5 median gaps between true neighbours. People place a mark
/// anywhere along a crest, so a tighter rule would measure them and not the model. A lone true mark has no neighbour
/// and reaches five box sides. Returns, for each true mark, the index of its predicted one or -1.
std::vector<int> pairMarks(const Marks& truth, const Marks& predicted);

} // namespace chainlook
