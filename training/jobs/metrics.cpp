#include "training/jobs/metrics.h"

#include "dataset/geometry/pairing.h"

#include <algorithm>

namespace chainlook {
namespace {

double share(double part, double whole, double ifNone) {
    return whole > 0 ? part / whole : ifNone;
}

} // namespace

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
