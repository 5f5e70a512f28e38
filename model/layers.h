#pragma once

#include "model/torch.h"

namespace chainlook::model {

/// A linear map that can learn through a low-rank adapter (LoRA) in place of its own weight.
struct Linear : torch::nn::LinearImpl {
    using LinearImpl::LinearImpl;
    [[nodiscard]] Tensor forward(const Tensor& x) const { return torch::linear(x, adaptedWeight(), bias); }
    /// Freezes the weight and adds an adapter, which changes nothing until it has learned.
    void adapt();
    [[nodiscard]] Tensor adaptedWeight() const;

    Tensor adapterDown;
    Tensor adapterUp;
};

inline bool isAdapter(std::string_view tensorName) {
    return tensorName.ends_with("adapterDown") || tensorName.ends_with("adapterUp");
}

struct LayerNorm : torch::nn::LayerNormImpl {
    explicit LayerNorm(int64_t width) : LayerNormImpl(std::vector{width}) {}
};

/// Two linear maps with a ReLU between them.
struct Mlp : Module {
    Mlp(int64_t in, int64_t hidden, int64_t out);
    [[nodiscard]] Tensor forward(const Tensor& x) const;

    Ptr<Linear> first;
    Ptr<Linear> second;
};

/// A transformer's MLP, residual and normalisation.
struct FeedForward : Module {
    explicit FeedForward(int64_t width);
    [[nodiscard]] Tensor forward(const Tensor& x) const;

    Ptr<Mlp> mlp;
    Ptr<LayerNorm> norm;
};

/// [B, T, D] to [B, heads, T, D / heads], and back.
Tensor splitHeads(const Tensor& x, int64_t heads);
Tensor joinHeads(const Tensor& x);
/// Softmax over the last axis, with no weight where `allowed` is false.
Tensor maskedSoftmax(const Tensor& scores, const Tensor& allowed);

/// Multi-head attention with its residual and normalisation.
struct Attention : Module {
    Attention(int64_t width, int64_t headCount);
    /// `content` and `query` are [B, Q, D], `key` and `value` [B, T, D], and `allowed` broadcasts to [B, Q, T].
    /// `shares`, if given, receives the attention weights [B, heads, Q, T].
    [[nodiscard]] Tensor forward(const Tensor& content, const Tensor& query, const Tensor& key, const Tensor& value,
                                 const Tensor& allowed, Tensor* shares = nullptr) const;

    int64_t heads;
    Ptr<Linear> toQuery;
    Ptr<Linear> toKey;
    Ptr<Linear> toValue;
    Ptr<Linear> out;
    Ptr<LayerNorm> norm;
};

/// Reads `map` [B, C, H, W] bilinearly at `points` [B, Q, P, 2], given as (x, y) in cells from the map's corner.
/// Returns [B, C, Q, P], with zeros outside the map.
Tensor sampleMap(const Tensor& map, const Tensor& points);

/// Each head of each query reads a few places of its own choice around the query, with residual and normalisation.
struct DeformableAttention : Module {
    DeformableAttention(int64_t width, int64_t headCount, int64_t pointCount, double reach);
    /// `content` is [B, Q, D], `map` [B, D, H, W] and `centres` [B, Q, 2] in cells. The rows of `axes`, which
    /// broadcasts to [B, Q, 2, 2], are the two steps in which offsets are measured.
    [[nodiscard]] Tensor forward(const Tensor& content, const Tensor& map, const Tensor& centres,
                                 const Tensor& axes) const;

    int64_t heads;
    int64_t points;
    Ptr<Linear> offsets;
    Ptr<Linear> weights;
    Ptr<Linear> out;
    Ptr<LayerNorm> norm;
};

/// The sine embedding [..., width] of `positions` [...].
Tensor sineEmbedding(const Tensor& positions, int64_t width);

} // namespace chainlook::model
