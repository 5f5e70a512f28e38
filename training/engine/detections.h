#pragma once

#include "dataset/geometry/mark.h"

namespace chainlook {

/// A ring crest that the network found. `mark.ring.reach` leads halfway to the other crest, should it lie flat.
struct Detection {
    Mark mark;
    double flat = 0;   ///< The probability that the instrument lies flat, so that this is one of its two crests.
    double spread = 0; ///< How far apart two looks scored it.
};

using Detections = std::vector<Detection>;

Marks marksOf(const Detections& detections);

/// Keeps one detection a crest. The decoder shares a crest's probability among rivals, so to `pool` adds theirs to it.
Detections mergeDuplicates(const Detections& detections, bool pool = true);

/// The mean of two looks. What a look did not find scores 0 there.
Detections fuseLooks(const Detections& first, const Detections& second);

/// Lowers the scores of what has no find of the first look near it. The second look tells rings apart better, but the
/// first sees more of what lies around them, and so knows upper rings from lower ones and from tips.
Detections withSupport(Detections detections, const Detections& firstLook);

/// Turns crests into instruments: the two crests of one lying flat become one mark midway between them.
Detections joinFlatRings(const Detections& detections);

} // namespace chainlook
