#pragma once

#include "dataset/geometry/mark.h"

namespace chainlook {

/// Below 1, two marks lie on one crest. The zone is an ellipse: narrow across the crest, where the next ring begins,
/// and long along it, where a mark may sit anywhere.
double separation(const Mark& a, const Mark& b);

/// For each mark, the index of the mark that stands for it: its own, or that of a stronger one on the same crest.
std::vector<int> findDuplicates(const Marks& marks);

/// Pairs the marks of two lists one to one, closest first, up to a `separation` of `limit`.
/// Returns, for each of `first`, its index in `second` or -1.
std::vector<int> pairCrests(const Marks& first, const Marks& second, double limit);

} // namespace chainlook
