#include "training/jobs/mistakes.h"

#include "dataset/files/text.h"
#include "dataset/geometry/point_index.h"
#include "dataset/geometry/rings.h"

namespace chainlook {
namespace {

// In ring widths. A lone mark has no neighbour to be confused with, and may be anywhere on its instrument's handle.
constexpr double reachAcross = 0.9;
constexpr double reachAlong = 3;
constexpr double loneReach = 4;

/// Pairs of a true and a predicted mark within reach of each other, closest first.
std::vector<std::tuple<double, int, int>> nearPairs(const Chains& truth, const Marks& predicted) {
    const PointIndex index(centres(predicted));
    std::vector<std::tuple<double, int, int>> pairs;
    int number = 0;
    for (const Chain& chain : withRings(truth)) {
        for (const Mark& mark : chain) {
            const bool lone = chain.size() == 1 && !isElongated(mark);
            const Point reach =
                lone ? Point{loneReach, loneReach} : Point{reachAcross, reachAlong * elongation(mark.w, mark.h)};
            for (const int i : index.within(mark.centre, reach.y * ringOf(mark).width)) {
                const Point offset = offsetInRings(mark, predicted[i].centre);
                if (const double far = length({offset.x / reach.x, offset.y / reach.y}); far < 1) {
                    pairs.emplace_back(far, number, i);
                }
            }
            ++number;
        }
    }
    std::ranges::sort(pairs);
    return pairs;
}

} // namespace

std::string Mistakes::summary() const {
    std::vector<std::string> parts;
    if (!misses.empty()) {
        parts.push_back(std::to_string(misses.size()) + (misses.size() == 1 ? " miss" : " misses"));
    }
    if (!extras.empty()) {
        parts.push_back(counted(std::ssize(extras), "extra"));
    }
    if (!doubles.empty()) {
        parts.push_back(counted(std::ssize(doubles), "double"));
    }
    return parts.empty() ? "No mistakes" : joined(parts);
}

Mistakes findMistakes(const Chains& truth, const Marks& predicted) {
    std::vector<int> partners(countMarks(truth), -1);
    std::vector<bool> paired(predicted.size());
    std::vector<bool> onAMark(predicted.size());
    for (const auto& [far, mark, prediction] : nearPairs(truth, predicted)) {
        onAMark[prediction] = true;
        if (partners[mark] < 0 && !paired[prediction]) {
            partners[mark] = prediction;
            paired[prediction] = true;
        }
    }
    Mistakes mistakes;
    for (size_t i = 0; i < predicted.size(); ++i) {
        if (!paired[i]) {
            (onAMark[i] ? mistakes.doubles : mistakes.extras).push_back(predicted[i]);
        }
    }
    size_t number = 0;
    for (const Chain& chain : truth) {
        for (size_t i = 0; i < chain.size(); ++i, ++number) {
            if (partners[number] < 0) {
                mistakes.misses.push_back(chain[i]);
            } else if (i > 0 && partners[number - 1] >= 0) {
                mistakes.gaps.push_back(
                    {midpoint(chain[i - 1].centre, chain[i].centre), perpendicular(chainDirection(chain, i, 3)),
                     distance(chain[i - 1].centre, chain[i].centre),
                     distance(predicted[partners[number - 1]].centre, predicted[partners[number]].centre)});
            }
        }
    }
    return mistakes;
}

} // namespace chainlook
