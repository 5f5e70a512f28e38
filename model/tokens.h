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

/// The `caption` [T, D] for each photo, with its exemplars in the phrase. `pooled` gives those as [B, E, D], and is
/// called only if there are any.
Tokens tokensOf(const Tensor& caption, int64_t photos, const Exemplars& exemplars,
                const std::function<Tensor()>& pooled);

/// [T, T]: prompts see and are seen by all; among the rest, [CLS] and [SEP] see only themselves.
Tensor phraseMask(int64_t prompts, int64_t total);

/// [B, T]: prompts count from 0, the phrase follows on without its padding, and [CLS] and [SEP] are 0. Attention knows
/// of order by these alone, so appending the prompts is numbering them last.
Tensor positionIds(int64_t prompts, const Tensor& present, bool append);

} // namespace chainlook::model
