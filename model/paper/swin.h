#pragma once

#include "model/config.h"
#include "model/layers.h"

namespace chainlook::model {

struct Conv2d : Module {
    Conv2d(int64_t in, int64_t out, int64_t kernel, int64_t step = 1, int64_t border = 0);
    [[nodiscard]] Tensor forward(const Tensor& x) const { return torch::conv2d(x, weight, bias, stride, padding); }

    int64_t stride;
    int64_t padding;
    Tensor weight;
    Tensor bias;
};

/// How the cells of a map fall into windows, once it is padded and shifted.
struct Windows {
    Windows(Extent size, int64_t window, int64_t shift, torch::Device device);

    Tensor cells;         ///< For each place of each window, its cell; one past the last for padding.
    Tensor places;        ///< For each cell, its place.
    Tensor mask;          ///< [windows, 1, N, N], to add to the scores. Undefined without a shift.
    int64_t unmasked = 0; ///< The windows that the shift does not cut, which come first and which `mask` leaves out.
};

struct SwinBlock : Module {
    SwinBlock(int64_t width, int64_t headCount, int64_t windowSide, double drop);
    /// `x` is [B, H · W, D].
    [[nodiscard]] Tensor forward(const Tensor& x, const Windows& windows) const;

    int64_t heads;
    int64_t window;
    double dropRate;
    Ptr<LayerNorm> attentionNorm;
    Ptr<Linear> toQuery;
    Ptr<Linear> toKey;
    Ptr<Linear> toValue;
    Tensor positionBias; ///< [(2 · window − 1)², heads]
    Ptr<Linear> out;
    Ptr<LayerNorm> mlpNorm;
    Ptr<Mlp> mlp;
};

struct Swin : Module {
    explicit Swin(const PaperConfig& config);
    /// `pixels` is [B, 3, H, W], normalised. Returns the maps at strides 8, 16 and 32.
    [[nodiscard]] std::vector<Tensor> forward(const Tensor& pixels) const;

    struct Stage {
        Ptr<LayerNorm> mergeNorm; ///< These two lead into the stage, and the last out of it. The first has none.
        Ptr<Linear> merge;
        std::vector<Ptr<SwinBlock>> blocks;
        Ptr<LayerNorm> norm;
    };

    int64_t window;
    Ptr<Conv2d> patches;
    Ptr<LayerNorm> patchNorm;
    std::vector<Stage> stages;
};

} // namespace chainlook::model
