#pragma once

#include "model/config.h"
#include "model/exemplars.h"
#include "model/layers.h"

namespace chainlook::model {

/// RoIAlign to one cell, half-pixel aligned, with ⌈size in cells⌉ samples an axis. `map` is [B, C, H, W].
/// Returns [B, E, C], where E is the longest list and shorter ones are padded with zeros.
Tensor roiAlign(const Tensor& map, const Exemplars& boxes, double stride);

/// [CLS], the phrase's word pieces, the exemplars, the full stop and [SEP].
struct Tokens {
    Tensor features; ///< [B, T, D]
    Tensor present;  ///< [B, T]: false for padding.

    /// The mean of the word pieces and exemplars, [B, D]. Similarity to it is the mean similarity to them.
    [[nodiscard]] Tensor subject() const;
};

struct TokenEncoder : Module {
    explicit TokenEncoder(const Config& config);
    [[nodiscard]] Tokens forward(const Tensor& stride8, const Exemplars& exemplars) const;
    /// The mean word piece, [D].
    [[nodiscard]] Tensor phrase() const;

    Tensor caption; ///< BERT's output for the caption, [tokens, 768].
    Ptr<Linear> fromText;
    Ptr<Linear> fromExemplar;
};

} // namespace chainlook::model
