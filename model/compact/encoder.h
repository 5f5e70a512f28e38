#pragma once

#include "model/fused.h"
#include "model/torch.h"

namespace chainlook::model {

/// Convolution and batch normalisation, computed in the type of its input.
struct Conv : Module {
    Conv(int64_t in, int64_t out, int64_t kernel, int64_t step = 1);
    /// The activation is none or ReLU. `addend` is added before the ReLU, and may be overwritten.
    [[nodiscard]] Tensor forward(const Tensor& x, Activation activation = Activation::None,
                                 const Tensor& addend = {}) const;
    /// Folds the normalisation into the weights, for counting in `type`. The layer then no longer learns.
    void fold(torch::Dtype type);

    int64_t stride;
    Tensor weight;
    Ptr<torch::nn::BatchNorm2dImpl> norm;
    Tensor foldedWeight;
    Tensor foldedBias;
    Tensor packedWeight;
};

struct ResidualBlock : Module {
    ResidualBlock(int64_t in, int64_t out);
    /// One that keeps the size may overwrite `x`.
    [[nodiscard]] Tensor forward(const Tensor& x) const;

    Ptr<Conv> first;
    Ptr<Conv> second;
    Ptr<Conv> shortcut; ///< Only where the block halves the map.
};

struct Pyramid {
    Tensor stride4;  ///< [B, 64, H / 4, W / 4]
    Tensor stride8;  ///< [B, 128, H / 8, W / 8]
    Tensor stride16; ///< [B, 256, H / 16, W / 16]
};

/// The stem and first five blocks of ResNet-18, so that it can start from ImageNet weights.
struct ImageEncoder : Module {
    static constexpr int64_t channels4 = 64;
    static constexpr int64_t channels8 = 128;
    static constexpr int64_t channels16 = 256;

    explicit ImageEncoder(bool withDetail);
    /// `images` is [B, H, W, 3]: 8-bit BGR, with H and W multiples of 16.
    [[nodiscard]] Pyramid forward(const Tensor& images, torch::Dtype type) const;

    Ptr<Conv> stem;
    /// From the pixels straight to stride 4, since pooling forgets where in its window an edge lay. May be null.
    Ptr<Conv> detail;
    std::vector<Ptr<ResidualBlock>> blocks;
};

/// Carries the enhanced coarse map back down to stride 4, where neighbouring rings can be told apart.
struct TopDown : Module {
    explicit TopDown(int64_t width);
    /// `enhanced` is [B, D, H / 16, W / 16]; the result is [B, D, H / 4, W / 4].
    [[nodiscard]] Tensor forward(const Pyramid& pyramid, const Tensor& enhanced) const;

    Ptr<Conv> coarse;
    Ptr<Conv> middle;
    Ptr<Conv> fine;
    Ptr<Conv> out;
};

} // namespace chainlook::model
