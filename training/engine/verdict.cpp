#include "training/engine/verdict.h"

#include "dataset/geometry/linking.h"
#include "dataset/geometry/point_index.h"
#include "dataset/geometry/rings.h"

#include <algorithm>

namespace chainlook {
namespace {

/// A candidate whose score lies this close to the threshold, as a share of the way to 0 or to 1, is a doubt.
constexpr double doubtfulBelow = 0.6;
constexpr double doubtfulAbove = 0.45;
constexpr double disagreement = 0.55;

std::optional<Doubt::Kind> doubtAbout(const Detection& candidate, double threshold) {
    const double score = candidate.mark.score;
    if (candidate.spread > disagreement) {
        return Doubt::Kind::Disagreement;
    }
    if (score >= threshold && score < std::lerp(threshold, 1.0, doubtfulAbove)) {
        return Doubt::Kind::Weak;
    }
    if (score < threshold && score > threshold * (1 - doubtfulBelow)) {
        return Doubt::Kind::Missed;
    }
    return std::nullopt;
}

} // namespace

Marks marksAbove(const Detections& candidates, double threshold) {
    Marks marks = marksOf(candidates);
    std::erase_if(marks, [&](const Mark& mark) { return mark.score < threshold; });
    // A score of 1 is a person's.
    for (Mark& mark : marks) {
        mark.score = std::min(mark.score, 0.999);
    }
    return marks;
}

Proposal verdict(const Detections& candidates, double threshold, Point photoSize) {
    Proposal proposal{.chains = linkChains(marksAbove(candidates, threshold))};
    std::vector<Doubt> doubts = spacingDoubts(proposal.chains, photoSize);
    for (const Detection& candidate : candidates) {
        if (const auto kind = doubtAbout(candidate, threshold)) {
            doubts.push_back({*kind, candidate.mark.centre, ringOf(candidate.mark).width});
        }
    }
    for (const Doubt& doubt : doubts) {
        const auto samePlace = [&](const Doubt& other) { return distance(doubt.at, other.at) < 0.7 * doubt.size; };
        if (std::ranges::none_of(proposal.doubts, samePlace)) {
            proposal.doubts.push_back(doubt);
        }
    }
    const PointIndex index(centres(flatten(proposal.chains)));
    std::ranges::stable_sort(proposal.doubts, {}, [&](const Doubt& doubt) { return index.nearest(doubt.at, 1); });
    return proposal;
}

} // namespace chainlook
