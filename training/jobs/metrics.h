#pragma once

#include "dataset/geometry/mark.h"

namespace chainlook {

/// Counting and pairing results, summed over photos.
struct Scores {
    int photos = 0;
    int exactPhotos = 0;
    double absoluteError = 0;
    double squaredError = 0;
    double signedError = 0;
    int trueMarks = 0;
    int predictedMarks = 0;
    int pairs = 0;

    void add(const Marks& truth, const Marks& predicted);

    /// Count errors, misses and extras together.
    [[nodiscard]] int mistakes() const {
        return static_cast<int>(absoluteError) + trueMarks + predictedMarks - 2 * pairs;
    }
    [[nodiscard]] double mae() const;
    [[nodiscard]] double rmse() const;
    [[nodiscard]] double bias() const;
    [[nodiscard]] double exact() const;
    /// Each of these is 1 where there was nothing to get wrong.
    [[nodiscard]] double precision() const;
    [[nodiscard]] double recall() const;
    [[nodiscard]] double f1() const;
};

} // namespace chainlook
