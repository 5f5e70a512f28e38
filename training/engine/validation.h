#pragma once

#include "training/engine/counter.h"
#include "training/jobs/examples.h"
#include "training/jobs/metrics.h"

namespace chainlook {

struct Validation {
    double threshold = 0;
    Scores scores;

    /// The sum over photos of the square root of count error, misses and extras. So errors that cancel still cost, and
    /// many exact counts outweigh a few hopeless photos.
    double cost = 0;
};

/// Counts whole photos through both looks, and finds the threshold that does best on them.
Validation validate(const Counter& counter, const Examples& photos);

/// At the model's own threshold.
Scores scoreAsItIs(const Counter& counter, const Examples& photos);

/// The photos, with the model's chains in place of their own.
Examples predictionsOn(const Counter& counter, Examples photos, double threshold);

} // namespace chainlook
