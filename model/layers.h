#pragma once

#include "model/batch.h"
#include "model/fused.h"

namespace chainlook::model {

/// While one exists on a thread, new layers leave their weights unset: for a network that a file is about to fill.
class SkipInitialisation {
public:
    SkipInitialisation();
    ~SkipInitialisation();
    SkipInitialisation(const SkipInitialisation&) = delete;
    SkipInitialisation& operator=(const SkipInitialisation&) = delete;
};

/// Weights drawn evenly from ±1/√`inputs`.
Tensor freshWeights(at::IntArrayRef shape, int64_t inputs);

/// A linear map that can learn through a low-rank adapter (LoRA) in place of its own weight.
struct Linear : Module {
    Linear(int64_t in, int64_t out, bool biased = true);
    [[nodiscard]] Tensor forward(const Tensor& x, Activation activation = Activation::None) const;
    /// Freezes the weight and adds an adapter, which changes nothing until it has learned.
    void adapt();
    [[nodiscard]] Tensor adaptedWeight() const;

    Tensor weight;
    Tensor bias;
    Tensor adapterDown;
    Tensor adapterUp;
};

inline bool isAdapter(std::string_view tensorName) {
    return tensorName.ends_with("adapterDown") || tensorName.ends_with("adapterUp");
}

struct LayerNorm : torch::nn::LayerNormImpl {
    explicit LayerNorm(int64_t width, double epsilon = 1e-5)
        : LayerNormImpl(torch::nn::LayerNormOptions({width}).eps(epsilon)) {}
};

/// Two linear maps with an activation between them.
struct Mlp : Module {
    Mlp(int64_t in, int64_t hidden, int64_t out, Activation between = Activation::Relu);
    [[nodiscard]] Tensor forward(const Tensor& x) const;

    Activation activation;
    Ptr<Linear> first;
    Ptr<Linear> second;
};

/// How BERT's layers differ from the others.
struct LayerStyle {
    Activation activation = Activation::Relu;
    double epsilon = 1e-5;
    double dropout = 0;
};

/// A transformer's MLP, residual and normalisation.
struct FeedForward : Module {
    FeedForward(int64_t width, int64_t hidden, const LayerStyle& style = {});
    [[nodiscard]] Tensor forward(const Tensor& x) const;

    double dropout;
    Ptr<Mlp> mlp;
    Ptr<LayerNorm> norm;
};

/// [B, T, D] to [B, heads, T, D / heads], and back.
Tensor splitHeads(const Tensor& x, int64_t heads);
Tensor joinHeads(const Tensor& x);

/// Softmax over the last axis, with no weight where `allowed` is false. An undefined one allows all.
Tensor maskedSoftmax(const Tensor& scores, const Tensor& allowed);

/// Stochastic depth: in training, each photo loses the branch `x` with this probability.
Tensor dropPath(const Tensor& x, double probability, bool training);

/// Multi-head attention with its residual and normalisation.
struct Attention : Module {
    Attention(int64_t width, int64_t headCount, const LayerStyle& style = {});
    /// `content` and `query` are [B, Q, D], `key` and `value` [B, T, D], and `allowed` broadcasts to [B, Q, T].
    /// `shares`, if given, receives the attention weights [B, heads, Q, T].
    [[nodiscard]] Tensor forward(const Tensor& content, const Tensor& query, const Tensor& key, const Tensor& value,
                                 const Tensor& allowed, Tensor* shares = nullptr) const;

    int64_t heads;
    double dropout;
    Ptr<Linear> toQuery;
    Ptr<Linear> toKey;
    Ptr<Linear> toValue;
    Ptr<Linear> out;
    Ptr<LayerNorm> norm;
};

/// Reads `map` [B, C, H, W] bilinearly at `points` [B, Q, P, 2], given as (x, y) in cells from the map's corner.
/// Returns [B, C, Q, P], with zeros outside the map.
Tensor sampleMap(const Tensor& map, const Tensor& points);

/// [B, D, H, W] to [B, H · W, D], and back.
Tensor cellsOf(const Tensor& map);
Tensor mapOf(const Tensor& cells, Extent size);
/// The (x, y) of each cell's centre, [H · W, 2].
Tensor cellCentres(Extent size, const torch::TensorOptions& options);

/// Each head of each query reads a few places of its own choice around the query, with residual and normalisation.
struct DeformableAttention : Module {
    /// Turns offsets [B, Q, heads, levels, points, 2] into places in cells.
    using Locate = std::function<Tensor(const Tensor& offsets)>;

    DeformableAttention(int64_t width, int64_t headCount, int64_t levelCount, double reach);
    /// `content` and `query` are [B, Q, D], and `values` [B, S, D] holds the cells of the `levels`.
    [[nodiscard]] Tensor forward(const Tensor& content, const Tensor& query, const Tensor& values,
                                 const std::vector<Extent>& levels, const Locate& locate) const;

    static constexpr int64_t points = 4;
    int64_t heads;
    Ptr<Linear> offsets;
    Ptr<Linear> weights;
    Ptr<Linear> out;
    Ptr<LayerNorm> norm;
};

/// The sine embedding [..., width] of `positions` [...].
Tensor sineEmbedding(const Tensor& positions, int64_t width, double temperature = 10000);

} // namespace chainlook::model
