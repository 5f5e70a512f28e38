#include "model/layers.h"

#include "model/deformable/sampling.h"

#include <numbers>

namespace chainlook::model {

namespace {

// The paper's rank, and its alpha of 32 over that.
constexpr int64_t adapterRank = 16;
constexpr double adapterGain = 2;

/// Multiplications from which oneDNN's start-up pays.
constexpr int64_t largeProduct = 4'000'000;
/// Hidden values that an MLP makes at a time when counting: few enough to stay in the cache.
constexpr int64_t hiddenAtATime = 2'000'000;

thread_local int skipping = 0;

} // namespace

SkipInitialisation::SkipInitialisation() {
    ++skipping;
}

SkipInitialisation::~SkipInitialisation() {
    --skipping;
}

Tensor freshWeights(at::IntArrayRef shape, int64_t inputs) {
    const double bound = 1 / std::sqrt(inputs);
    return skipping > 0 ? torch::empty(shape) : torch::empty(shape).uniform_(-bound, bound);
}

Linear::Linear(int64_t in, int64_t out, bool biased)
    : weight(register_parameter("weight", freshWeights({out, in}, in))),
      bias(biased ? register_parameter("bias", freshWeights({out}, in)) : Tensor()) {}

Tensor Linear::forward(const Tensor& x, Activation activation) const {
    if (x.numel() * weight.size(0) > largeProduct && canFuse(x) && x.scalar_type() == torch::kFloat32) {
        return fusedLinear(x, adaptedWeight(), bias, activation);
    }
    Tensor y = torch::linear(x, adaptedWeight(), bias);
    if (activation == Activation::None) {
        return y;
    }
    return activation == Activation::Relu ? y.relu() : torch::gelu(y);
}

void Linear::adapt() {
    weight.requires_grad_(false);
    adapterDown = register_parameter("adapterDown", torch::randn({adapterRank, weight.size(1)}, weight.options()) /
                                                        std::sqrt(weight.size(1)));
    adapterUp = register_parameter("adapterUp", torch::zeros({weight.size(0), adapterRank}, weight.options()));
}

Tensor Linear::adaptedWeight() const {
    return adapterUp.defined() ? weight + adapterGain * adapterUp.mm(adapterDown) : weight;
}

Mlp::Mlp(int64_t in, int64_t hidden, int64_t out, Activation between)
    : activation(between), first(add<Linear>("first", in, hidden)), second(add<Linear>("second", hidden, out)) {}

Tensor Mlp::forward(const Tensor& x) const {
    const int64_t parts = x.numel() / x.size(-1) * first->weight.size(0) / hiddenAtATime;
    if (parts < 2 || !canFuse(x)) {
        return second->forward(first->forward(x, activation));
    }
    std::vector<Tensor> results = x.flatten(0, -2).chunk(parts);
    for (Tensor& part : results) {
        part = second->forward(first->forward(part, activation));
    }
    return torch::cat(results).unflatten(0, x.sizes().slice(0, x.dim() - 1));
}

FeedForward::FeedForward(int64_t width, int64_t hidden, const LayerStyle& style)
    : dropout(style.dropout), mlp(add<Mlp>("mlp", width, hidden, width, style.activation)),
      norm(add<LayerNorm>("norm", width, style.epsilon)) {}

Tensor FeedForward::forward(const Tensor& x) const {
    return norm->forward(x + torch::dropout(mlp->forward(x), dropout, is_training()));
}

Tensor splitHeads(const Tensor& x, int64_t heads) {
    return x.unflatten(2, {heads, x.size(2) / heads}).transpose(1, 2);
}

Tensor joinHeads(const Tensor& x) {
    return x.transpose(1, 2).flatten(2);
}

Tensor maskedSoftmax(const Tensor& scores, const Tensor& allowed) {
    return (allowed.defined() ? torch::where(allowed, scores, -1e4) : scores).softmax(-1);
}

Tensor dropPath(const Tensor& x, double probability, bool training) {
    return training && probability > 0
               ? x * torch::dropout(torch::ones({x.size(0), 1, 1}, x.options()), probability, true)
               : x;
}

Attention::Attention(int64_t width, int64_t headCount, const LayerStyle& style)
    : heads(headCount), dropout(style.dropout), toQuery(add<Linear>("query", width, width)),
      toKey(add<Linear>("key", width, width)), toValue(add<Linear>("value", width, width)),
      out(add<Linear>("out", width, width)), norm(add<LayerNorm>("norm", width, style.epsilon)) {}

Tensor Attention::forward(const Tensor& content, const Tensor& query, const Tensor& key, const Tensor& value,
                          const Tensor& allowed, Tensor* shares) const {
    const Tensor q = splitHeads(toQuery->forward(query), heads);
    const Tensor k = splitHeads(toKey->forward(key), heads);
    const Tensor v = splitHeads(toValue->forward(value), heads);
    Tensor mixed;
    if (shares == nullptr && !allowed.defined()) {
        mixed = torch::scaled_dot_product_attention(q, k, v);
    } else {
        const Tensor weights = maskedSoftmax(q.matmul(k.transpose(2, 3)) / std::sqrt(q.size(3)),
                                             allowed.defined() ? allowed.unsqueeze(1) : allowed);
        if (shares != nullptr) {
            *shares = weights;
        }
        mixed = torch::dropout(weights, dropout, is_training()).matmul(v);
    }
    return norm->forward(content + torch::dropout(out->forward(joinHeads(mixed)), dropout, is_training()));
}

Tensor sampleMap(const Tensor& map, const Tensor& points) {
    const Tensor scale = torch::tensor({2.0 / static_cast<double>(map.size(3)), 2.0 / static_cast<double>(map.size(2))},
                                       points.options());
    return torch::grid_sampler(map, points * scale - 1, /*bilinear*/ 0, /*zeros*/ 0, /*align_corners=*/false);
}

Tensor cellsOf(const Tensor& map) {
    return map.permute({0, 2, 3, 1}).flatten(1, 2);
}

Tensor mapOf(const Tensor& cells, Extent size) {
    return cells.unflatten(1, {size.rows, size.columns}).permute({0, 3, 1, 2});
}

Tensor cellCentres(Extent size, const torch::TensorOptions& options) {
    return torch::cartesian_prod({torch::arange(size.rows, options), torch::arange(size.columns, options)}).flip(1) +
           0.5;
}

DeformableAttention::DeformableAttention(int64_t width, int64_t headCount, int64_t levelCount, double reach)
    : heads(headCount), offsets(add<Linear>("offsets", width, heads * levelCount * points * 2)),
      weights(add<Linear>("weights", width, heads * levelCount * points)), out(add<Linear>("out", width, width)),
      norm(add<LayerNorm>("norm", width)) {
    // Each head starts by looking along a ray of its own.
    const torch::NoGradGuard noGrad;
    const Tensor angles = torch::arange(heads) * (2 * std::numbers::pi / static_cast<double>(heads));
    const Tensor steps = (torch::arange(1, points + 1) * (reach / static_cast<double>(points))).repeat(levelCount);
    offsets->weight.zero_();
    offsets->bias.copy_(
        (torch::stack({angles.cos(), angles.sin()}, 1).unsqueeze(1) * steps.view({1, -1, 1})).flatten());
    weights->weight.zero_();
    weights->bias.zero_();
}

Tensor DeformableAttention::forward(const Tensor& content, const Tensor& query, const Tensor& values,
                                    const std::vector<Extent>& levels, const Locate& locate) const {
    const Tensor places = locate(offsets->forward(query).unflatten(2, {heads, std::ssize(levels), points, 2}));
    const Tensor shares =
        weights->forward(query).unflatten(2, {heads, -1}).softmax(-1).unflatten(3, {std::ssize(levels), points});
    return norm->forward(
        content +
        out->forward(sampleLevels(values.unflatten(2, {heads, -1}), levels, places, shares).to(content.scalar_type())));
}

Tensor sineEmbedding(const Tensor& positions, int64_t width, double temperature) {
    const Tensor rates =
        torch::pow(temperature, torch::arange(0, width, 2, positions.options()) / -width) * (2 * std::numbers::pi);
    const Tensor angles = positions.unsqueeze(-1) * rates;
    return torch::stack({angles.sin(), angles.cos()}, -1).flatten(-2);
}

} // namespace chainlook::model
