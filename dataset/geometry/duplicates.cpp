#include "dataset/geometry/duplicates.h"

#include "dataset/geometry/point_index.h"
#include "dataset/geometry/rings.h"

#include <algorithm>
#include <numeric>

namespace chainlook {
namespace {

// Half-axes of the zone, in ring widths.
constexpr double zoneAcross = 0.3;
constexpr double zoneAlong = 1.5;

double zoneLength(const Mark& mark) {
    return zoneAlong * ringOf(mark).width * elongation(mark.w, mark.h);
}

} // namespace

double separation(const Mark& a, const Mark& b) {
    // Between plain boxes no direction is known, and the zone is round.
    if (!a.ring && !b.ring && !isElongated(a)) {
        return length(offsetInRings(a, b.centre)) / zoneAcross;
    }
    // On a curved crest each mark sees the other off to the same side of the curve, and the mean cancels that.
    const Point fromA = offsetInRings(a, b.centre);
    const Point fromB = offsetInRings(b, a.centre);
    const double sameWay = dot(heading(ringOf(a).angle), heading(ringOf(b).angle)) < 0 ? -1 : 1;
    const Point offset = (fromA - fromB * sameWay) * 0.5;
    return length({offset.x / zoneAcross, offset.y / (zoneAlong * elongation(a.w, a.h))});
}

std::vector<int> findDuplicates(const Marks& marks) {
    std::vector<int> order(marks.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](int i) { return marks[i].score; });
    const PointIndex index(centres(marks));
    std::vector<int> keepers(marks.size(), -1);
    for (const int i : order) {
        keepers[i] = i;
        double closest = 1;
        for (const int other : index.within(marks[i].centre, 2 * zoneLength(marks[i]))) {
            if (other == i || keepers[other] != other) {
                continue;
            }
            if (const double apart = separation(marks[other], marks[i]); apart < closest) {
                closest = apart;
                keepers[i] = other;
            }
        }
    }
    return keepers;
}

std::vector<int> pairCrests(const Marks& first, const Marks& second, double limit) {
    const PointIndex index(centres(second));
    std::vector<std::tuple<double, int, int>> options;
    for (int i = 0; i < std::ssize(first); ++i) {
        for (const int j : index.within(first[i].centre, limit * zoneLength(first[i]))) {
            // Between equally close partners, the one of like strength is the same find.
            if (const double apart = separation(first[i], second[j]); apart < limit) {
                options.emplace_back(apart - 2 * std::min(first[i].score, second[j].score), i, j);
            }
        }
    }
    std::ranges::sort(options);
    std::vector<int> partners(first.size(), -1);
    std::vector<bool> taken(second.size());
    for (const auto& [cost, i, j] : options) {
        if (partners[i] < 0 && !taken[j]) {
            partners[i] = j;
            taken[j] = true;
        }
    }
    return partners;
}

} // namespace chainlook
