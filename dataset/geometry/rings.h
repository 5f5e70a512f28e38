#pragma once

#include "dataset/geometry/mark.h"

namespace chainlook {

/// The mark's ring; for a plain box, a guess from the box alone.
Ring ringOf(const Mark& mark);

/// Gives each plain box a ring from its shape and its neighbours on the chain: the width from the spacing, and the
/// direction from the box's long side or else at right angles to the row.
Chains withRings(Chains chains);

/// Where `point` lies from `mark` in ring widths: x across the crest, y along it.
Point offsetInRings(const Mark& mark, Point point);

/// The direction of the chain around its mark `index`, taken over `span` marks to either side.
Point chainDirection(const Chain& chain, size_t index, size_t span);

/// Whether a box is so much longer than wide that its own shape tells its direction.
bool isElongated(const Mark& mark);

} // namespace chainlook
