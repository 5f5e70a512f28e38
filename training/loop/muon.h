#pragma once

#include "model/torch.h"

namespace chainlook {

/// Muon (Jordan et al.) steps along a gradient whose singular values are all brought near one size, so that a layer
/// learns rare patterns as fast as common ones. The steps are scaled to those of AdamW, and take the same rate.
struct MuonStep {
    double rate = 0;
    double weightDecay = 0;
    double secondMoment = 0;
    torch::Dtype type = torch::kFloat32; ///< For the matrix products.

    /// Whether `weight`, of a linear layer or a convolution, is large enough to gain from it.
    static bool suits(const torch::Tensor& weight);
    /// Updates `weight` and the running `mean` and `variance` of its gradient.
    void apply(const torch::Tensor& weight, const torch::Tensor& gradient, const torch::Tensor& mean,
               const torch::Tensor& variance) const;
};

} // namespace chainlook
