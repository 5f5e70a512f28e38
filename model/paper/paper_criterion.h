#pragma once

#include "model/losses.h"
#include "model/paper/box_decoder.h"

namespace chainlook::model {

struct PaperOutput {
    std::vector<BoxPrediction> stages;
    Tensor present; ///< Of the tokens, [B, T].
    Tensor fusion;  ///< As in `Output`.
};

/// The authors' losses: each stage is matched afresh, and box sizes get no gradient.
Losses paperCriterion(const PaperOutput& output, const Batch& batch, const LossOptions& options);

} // namespace chainlook::model
