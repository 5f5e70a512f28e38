#include "training/engine/rivals.h"

#include "dataset/geometry/point_index.h"
#include "dataset/geometry/rings.h"

#include <utility>

namespace chainlook {

namespace {

// Lengths are in ring widths.
constexpr double rowReach = 12;
constexpr double nearestPart = 5;
constexpr double ringRadius = 5;
constexpr double longestInstrument = 70;
/// Over this distance a rival's weight falls to 1 / e, since two true rows grow likelier with room between them.
constexpr double fading = 32;
/// Two sure flat rings that point at each other weigh as much as a row of this many.
constexpr double pairWeight = 6;
/// What an outweighed find keeps of its score.
constexpr double keptShare = 0.3;

/// 1 for a sure instrument, and 0 for a flat ring without a partner.
double weightOf(const Detection& found) {
    const double sure = found.mark.score * (ringOf(found.mark).flat() ? 1 : 1 - found.flat);
    return sure * sure;
}

bool couldBePart(const Ring& ring, Point offset) {
    if (ring.flat()) {
        return std::abs(offset.x) < length(ring.reach) / ring.width + ringRadius;
    }
    return std::abs(offset.y) > nearestPart && std::abs(offset.x) < 1.5 + 0.22 * std::abs(offset.y);
}

/// For each find, the weight of the stretch of row around it.
std::vector<double> rowWeights(const Detections& finds, const PointIndex& index) {
    std::vector<double> weights;
    for (const Detection& found : finds) {
        const Ring ring = ringOf(found.mark);
        if (ring.flat()) {
            weights.push_back(pairWeight * weightOf(found) * weightOf(found));
            continue;
        }
        double sum = 0;
        for (const int i : index.within(found.mark.centre, rowReach * ring.width)) {
            const Point offset = offsetInRings(found.mark, finds[i].mark.centre);
            sum += std::abs(offset.y) < 2.5 + 0.5 * std::abs(offset.x) ? weightOf(finds[i]) : 0;
        }
        weights.push_back(sum);
    }
    return weights;
}

} // namespace

Detections withoutOtherParts(Detections instruments) {
    const PointIndex index(centres(marksOf(instruments)));
    const std::vector<double> weights = rowWeights(instruments, index);
    std::vector<double> rivals(instruments.size());
    for (size_t i = 0; i < instruments.size(); ++i) {
        if (weightOf(instruments[i]) < 0.5) {
            continue;
        }
        const Mark& handle = instruments[i].mark;
        for (const int j : index.within(handle.centre, longestInstrument * ringOf(handle).width)) {
            const Point offset = offsetInRings(handle, instruments[j].mark.centre);
            if (std::cmp_not_equal(i, j) && couldBePart(ringOf(handle), offset)) {
                rivals[j] = std::max(rivals[j], weights[i] * std::exp(-std::abs(offset.y) / fading));
            }
        }
    }
    for (size_t i = 0; i < instruments.size(); ++i) {
        if (rivals[i] > 0) {
            instruments[i].mark.score *= std::clamp(weights[i] / rivals[i] - keptShare, keptShare, 1.0);
        }
    }
    return instruments;
}

} // namespace chainlook
