#pragma once

#include "model/config.h"
#include "model/layers.h"

namespace chainlook::model {

/// BERT without its pooler. Each head is 64 wide.
struct Bert : Module {
    Bert(int64_t width, const PaperConfig& config);
    /// `ids` is [CLS], a phrase with its full stop, and [SEP]. As in Grounding DINO, the two ends see only themselves,
    /// and the phrase's positions count from 0. Returns [T, width].
    [[nodiscard]] Tensor forward(const std::vector<int64_t>& ids) const;

    Tensor words;
    Tensor positions;
    Tensor segments;
    Ptr<LayerNorm> norm;
    std::vector<std::pair<Ptr<Attention>, Ptr<FeedForward>>> layers;
};

} // namespace chainlook::model
