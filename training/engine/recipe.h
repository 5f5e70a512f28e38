#pragma once

#include "training/engine/counter.h"
#include "training/jobs/examples.h"

namespace chainlook {

/// How to fine-tune, which depends on whether the photos show what the model counts already.
struct Recipe {
    double rate = 1.5e-3;
    bool freezeStatistics = false;
    bool rehearse = false; ///< Whether rendered trays are mixed in, so that the model does not forget them.
    model::Description model;
};

/// A familiar subject gets a gentle recipe. A new one gets a bold one, with looks that suit the size of its boxes.
Recipe chooseRecipe(const Counter& start, const Examples& photos, const std::string& caption);

} // namespace chainlook
