#include "dataset/geometry/pairing.h"

#include "dataset/geometry/point_index.h"

#include <algorithm>
#include <deque>

namespace chainlook {
namespace {

double pairingReach(const Marks& truth) {
    if (truth.size() == 1) {
        return 5 * std::max(truth[0].w, truth[0].h);
    }
    const PointIndex index(centres(truth));
    std::vector<double> gaps;
    for (const Mark& mark : truth) {
        gaps.push_back(distance(mark.centre, truth[index.nearest(mark.centre, 2).back()].centre));
    }
    return 1.5 * median(gaps);
}

/// A maximum matching by shortest augmenting paths, so that a pair is broken up only to make one more.
std::vector<int> matchAll(const std::vector<std::vector<int>>& options, size_t others) {
    std::vector<int> partner(options.size(), -1);
    std::vector<int> owner(others, -1);
    for (int start = 0; start < std::ssize(options); ++start) {
        std::vector<int> reachedFrom(others, -1);
        int vacant = -1;
        for (std::deque<int> queue{start}; !queue.empty() && vacant < 0; queue.pop_front()) {
            for (const int other : options[queue.front()]) {
                if (reachedFrom[other] >= 0) {
                    continue;
                }
                reachedFrom[other] = queue.front();
                if (owner[other] < 0) {
                    vacant = other;
                    break;
                }
                queue.push_back(owner[other]);
            }
        }
        while (vacant >= 0) {
            owner[vacant] = reachedFrom[vacant];
            std::swap(partner[reachedFrom[vacant]], vacant);
        }
    }
    return partner;
}

} // namespace

std::vector<int> pairMarks(const Marks& truth, const Marks& predicted) {
    const double reach = pairingReach(truth);
    const PointIndex index(centres(predicted));
    std::vector<std::vector<int>> options;
    for (const Mark& mark : truth) {
        options.push_back(index.within(mark.centre, reach));
    }
    return matchAll(options, predicted.size());
}

} // namespace chainlook
