#include "training/engine/detections.h"

#include "dataset/geometry/duplicates.h"
#include "dataset/geometry/point_index.h"
#include "dataset/geometry/rings.h"
#include "model/target.h"

#include <algorithm>

namespace chainlook {
namespace {

/// Looks place a mark less alike than the queries of one look do.
constexpr double sameFindLimit = 2;
/// In ring widths, from the far side of one ring to that of the other.
constexpr double narrowestSpan = 5;
/// First-look scores within `supportReach` ring widths that add up to `fullSupport` leave a score as it is. With none,
/// it keeps `unsupportedShare`.
constexpr double supportReach = 3;
constexpr double fullSupport = 0.3;
constexpr double unsupportedShare = 0.65;

double toleranceOf(const Detection& found) {
    return ringOf(found.mark).width * std::lerp(1.0, model::flatTolerance, found.flat);
}

/// The marks, with flat rings as wide as their tolerance.
Marks zonesOf(const Detections& detections) {
    Marks marks = marksOf(detections);
    for (size_t i = 0; i < marks.size(); ++i) {
        Ring ring = ringOf(marks[i]);
        ring.width = toleranceOf(detections[i]);
        marks[i].ring = ring;
    }
    return marks;
}

/// How badly `other` misses the place where `own` expects its second ring; about 1 at the limit of belief.
/// The ring itself shows in which direction its partner lies, but hardly how far the instrument is open.
double partnerMiss(const Detection& own, const Detection& other) {
    const Point expected = ringOf(own.mark).reach * 2;
    const Point actual = other.mark.centre - own.mark.centre;
    const double turn = std::acos(std::clamp(dot(direction(expected), direction(actual)), -1.0, 1.0));
    return length({turn / 0.9, std::log((length(actual) + 1) / (length(expected) + 1)) / 1.3});
}

Detection joined(const Detection& a, const Detection& b) {
    Detection both = a.mark.score >= b.mark.score ? a : b;
    const Point reach = (a.mark.centre - b.mark.centre) * 0.5;
    both.mark.centre = midpoint(a.mark.centre, b.mark.centre);
    both.mark.ring = Ring{.angle = angleOf(perpendicular(reach)), .width = ringOf(both.mark).width, .reach = reach};
    both.mark.score = std::min(0.7 * both.mark.score + 0.45 * std::min(a.mark.score, b.mark.score), 1.0);
    return both;
}

/// Candidate pairs, best first. `own` lies flat; `other` may look like the upper ring of an instrument that leans far.
std::vector<std::tuple<double, size_t, size_t>> rankPairs(const Detections& detections) {
    std::vector<std::tuple<double, size_t, size_t>> pairs;
    for (size_t i = 0; i < detections.size(); ++i) {
        const Detection& own = detections[i];
        for (size_t j = 0; j < detections.size() && own.flat >= 0.5; ++j) {
            const Detection& other = detections[j];
            const bool roomForTwoRings =
                distance(own.mark.centre, other.mark.centre) > narrowestSpan * ringOf(own.mark).width;
            if (!roomForTwoRings || other.flat < 0.03 || other.flat > own.flat) {
                continue;
            }
            const double miss = other.flat >= 0.5 ? (partnerMiss(own, other) + partnerMiss(other, own)) / 2
                                                  : 1.5 * partnerMiss(own, other);
            // Two sure flat rings are rather one instrument, opened wide, than two that each lack a ring.
            if (miss < 1 + other.flat * std::min(own.mark.score, other.mark.score)) {
                pairs.emplace_back(0.4 * miss - own.mark.score - other.mark.score, i, j);
            }
        }
    }
    std::ranges::sort(pairs);
    return pairs;
}

} // namespace

Marks marksOf(const Detections& detections) {
    Marks marks(detections.size());
    std::ranges::transform(detections, marks.begin(), &Detection::mark);
    return marks;
}

Detections mergeDuplicates(const Detections& detections, bool pool) {
    const std::vector<int> keepers = findDuplicates(zonesOf(detections));
    std::vector<double> scores(detections.size());
    for (size_t i = 0; i < detections.size(); ++i) {
        scores[pool ? keepers[i] : i] += detections[i].mark.score;
    }
    Detections kept;
    for (int i = 0; i < std::ssize(detections); ++i) {
        if (keepers[i] != i) {
            continue;
        }
        kept.push_back(detections[i]);
        kept.back().mark.score = std::min(scores[i], 1.0);
    }
    return kept;
}

Detections fuseLooks(const Detections& first, const Detections& second) {
    const std::vector<int> partners = pairCrests(zonesOf(first), zonesOf(second), sameFindLimit);
    const auto fuse = [](Detection a, Detection b) {
        const double total = a.mark.score + b.mark.score;
        const double share = b.mark.score / (total + 1e-9);
        Detection mean = share > 0.5 ? b : a;
        mean.mark.centre = a.mark.centre + (b.mark.centre - a.mark.centre) * share;
        mean.mark.score = total / 2;
        mean.flat = std::lerp(a.flat, b.flat, share);
        mean.spread = std::abs(a.mark.score - b.mark.score);
        return mean;
    };
    const auto unseen = [](Detection detection) {
        detection.mark.score = 0;
        return detection;
    };
    Detections fused;
    std::vector<bool> used(second.size());
    for (size_t i = 0; i < first.size(); ++i) {
        fused.push_back(fuse(first[i], partners[i] >= 0 ? second[partners[i]] : unseen(first[i])));
        if (partners[i] >= 0) {
            used[partners[i]] = true;
        }
    }
    for (size_t j = 0; j < second.size(); ++j) {
        if (!used[j]) {
            fused.push_back(fuse(unseen(second[j]), second[j]));
        }
    }
    return fused;
}

Detections withSupport(Detections detections, const Detections& firstLook) {
    const PointIndex index(centres(marksOf(firstLook)));
    for (Detection& found : detections) {
        double support = 0;
        for (const int i : index.within(found.mark.centre, supportReach * toleranceOf(found))) {
            support += firstLook[i].mark.score;
        }
        found.mark.score *= std::lerp(unsupportedShare, 1.0, std::min(support / fullSupport, 1.0));
    }
    return detections;
}

Detections joinFlatRings(const Detections& detections) {
    Detections instruments;
    std::vector<bool> used(detections.size());
    for (const auto& [cost, i, j] : rankPairs(detections)) {
        if (used[i] || used[j]) {
            continue;
        }
        used[i] = used[j] = true;
        instruments.push_back(joined(detections[i], detections[j]));
    }
    for (size_t i = 0; i < detections.size(); ++i) {
        if (used[i]) {
            continue;
        }
        Detection alone = detections[i];
        const Ring ring = ringOf(alone.mark);
        alone.mark.ring = Ring{.angle = ring.angle, .width = ring.width};
        // One flat ring without its partner is weak evidence for an instrument.
        alone.mark.score *= 1 - 0.35 * alone.flat;
        instruments.push_back(alone);
    }
    return instruments;
}

} // namespace chainlook
