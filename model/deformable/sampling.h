#pragma once

#include "model/batch.h"
#include "model/torch.h"

namespace chainlook::model {

/// For each head of each query, the weighted sum of bilinear samples from several maps, with zeros outside them.
/// `values` is [B, S, heads, C] and holds the `levels` one after the other, row by row. `places` is
/// [B, Q, heads, levels, points, 2], as (x, y) in cells from the level's corner, and `weights` lacks its last axis.
/// Returns [B, Q, heads · C] in float32. It is fused, forward and backward, on the CPU and on CUDA.
Tensor sampleLevels(const Tensor& values, const std::vector<Extent>& levels, const Tensor& places,
                    const Tensor& weights);

} // namespace chainlook::model
