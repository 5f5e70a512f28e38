#pragma once

#include "training/engine/counter.h"
#include "training/engine/examples.h"
#include "training/jobs/metrics.h"

namespace chainlook {

struct Validation {
    double threshold = 0;
    Scores scores;

    /// Wrong counts, and beside them misses and extras, so that errors which cancel still cost. Lower is better.
    [[nodiscard]] double cost() const;
};

/// Counts whole photos through both looks, and finds the threshold that does best on them.
Validation validate(const Counter& counter, const Examples& photos);

} // namespace chainlook
