#include "training/jobs/metrics.h"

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

double share(double part, double whole, double ifNone) {
    return whole > 0 ? part / whole : ifNone;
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

void Scores::add(const Marks& truth, const Marks& predicted) {
    const auto error = static_cast<double>(std::ssize(predicted) - std::ssize(truth));
    ++photos;
    exactPhotos += error == 0 ? 1 : 0;
    absoluteError += std::abs(error);
    squaredError += error * error;
    signedError += error;
    trueMarks += static_cast<int>(truth.size());
    predictedMarks += static_cast<int>(predicted.size());
    pairs +=
        static_cast<int>(std::ranges::count_if(pairMarks(truth, predicted), [](int partner) { return partner >= 0; }));
}

double Scores::mae() const {
    return share(absoluteError, photos, 0);
}
double Scores::rmse() const {
    return std::sqrt(share(squaredError, photos, 0));
}
double Scores::bias() const {
    return share(signedError, photos, 0);
}
double Scores::exact() const {
    return share(exactPhotos, photos, 0);
}
double Scores::precision() const {
    return share(pairs, predictedMarks, 1);
}
double Scores::recall() const {
    return share(pairs, trueMarks, 1);
}
double Scores::f1() const {
    return share(2.0 * pairs, trueMarks + predictedMarks, 1);
}

} // namespace chainlook
