#pragma once

#include "dataset/geometry/mark.h"

namespace chainlook {

/// Marks farther apart than this many ring widths are not neighbours on a chain.
constexpr double longestLink = 9;

/// The length of a link in pixels. Where both crests are known, sliding along them counts for less than crossing them.
double linkLength(const Mark& a, const Mark& b);

/// Links marks into rows, however they run. Each starts at its left end, or its top if it runs steeply, and the rows
/// are listed from the top. No mark is lost.
Chains linkChains(const Marks& marks);

} // namespace chainlook
