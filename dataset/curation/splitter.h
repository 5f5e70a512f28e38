#pragma once

#include "dataset/curation/relatives.h"

namespace chainlook {

/// Shares of train, val and test. They need not add up to anything, and some may be 0.
using Ratios = std::array<double, 3>;
constexpr Ratios defaultRatios{70, 15, 15};

bool areValid(const Ratios& ratios);

/// A split for each photo, the same for the same seed. Relatives stay together, and each split gets its share of the
/// photos with few marks and of those with many.
std::vector<Split> assignSplits(const std::vector<PhotoRecord>& photos, const std::vector<Relation>& relations,
                                const Ratios& ratios, uint64_t seed);

/// Each photo's split once leaking families have moved to the earliest split that any member is in. What a model may
/// have learned from never ends up judging it.
std::vector<Split> mendLeaks(const std::vector<PhotoRecord>& photos, const std::vector<Relation>& relations);

} // namespace chainlook
