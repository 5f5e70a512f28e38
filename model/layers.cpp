#include "model/layers.h"

#include <numbers>

namespace chainlook::model {

namespace {

// The paper's rank, and its alpha of 32 over that.
constexpr int64_t adapterRank = 16;
constexpr double adapterGain = 2;

} // namespace

void Linear::adapt() {
    weight.requires_grad_(false);
    adapterDown = register_parameter("adapterDown", torch::randn({adapterRank, weight.size(1)}, weight.options()) /
                                                        std::sqrt(weight.size(1)));
    adapterUp = register_parameter("adapterUp", torch::zeros({weight.size(0), adapterRank}, weight.options()));
}

Tensor Linear::adaptedWeight() const {
    return adapterUp.defined() ? weight + adapterGain * adapterUp.mm(adapterDown) : weight;
}

Mlp::Mlp(int64_t in, int64_t hidden, int64_t out)
    : first(add<Linear>("first", in, hidden)), second(add<Linear>("second", hidden, out)) {}

Tensor Mlp::forward(const Tensor& x) const {
    return second->forward(first->forward(x).relu());
}

FeedForward::FeedForward(int64_t width)
    : mlp(add<Mlp>("mlp", width, 2 * width, width)), norm(add<LayerNorm>("norm", width)) {}

Tensor FeedForward::forward(const Tensor& x) const {
    return norm->forward(x + mlp->forward(x));
}

Tensor splitHeads(const Tensor& x, int64_t heads) {
    return x.unflatten(2, {heads, x.size(2) / heads}).transpose(1, 2);
}

Tensor joinHeads(const Tensor& x) {
    return x.transpose(1, 2).flatten(2);
}

Tensor maskedSoftmax(const Tensor& scores, const Tensor& allowed) {
    return torch::where(allowed, scores, -1e4).softmax(-1);
}

Attention::Attention(int64_t width, int64_t headCount)
    : heads(headCount), toQuery(add<Linear>("query", width, width)), toKey(add<Linear>("key", width, width)),
      toValue(add<Linear>("value", width, width)), out(add<Linear>("out", width, width)),
      norm(add<LayerNorm>("norm", width)) {}

Tensor Attention::forward(const Tensor& content, const Tensor& query, const Tensor& key, const Tensor& value,
                          const Tensor& allowed, Tensor* shares) const {
    const Tensor q = splitHeads(toQuery->forward(query), heads);
    const Tensor scores = q.matmul(splitHeads(toKey->forward(key), heads).transpose(2, 3)) / std::sqrt(q.size(3));
    const Tensor weights = maskedSoftmax(scores, allowed.unsqueeze(1));
    if (shares != nullptr) {
        *shares = weights;
    }
    const Tensor mixed = weights.matmul(splitHeads(toValue->forward(value), heads));
    return norm->forward(content + out->forward(joinHeads(mixed)));
}

Tensor sampleMap(const Tensor& map, const Tensor& points) {
    const Tensor scale = torch::tensor({2.0 / static_cast<double>(map.size(3)), 2.0 / static_cast<double>(map.size(2))},
                                       points.options());
    return torch::grid_sampler(map, points * scale - 1, /*bilinear*/ 0, /*zeros*/ 0, /*align_corners=*/false);
}

DeformableAttention::DeformableAttention(int64_t width, int64_t headCount, int64_t pointCount, double reach)
    : heads(headCount), points(pointCount), offsets(add<Linear>("offsets", width, heads * points * 2)),
      weights(add<Linear>("weights", width, heads * points)), out(add<Linear>("out", width, width)),
      norm(add<LayerNorm>("norm", width)) {
    // Each head starts by looking along a ray of its own.
    const torch::NoGradGuard noGrad;
    const Tensor angles = torch::arange(heads) * (2 * std::numbers::pi / static_cast<double>(heads));
    const Tensor steps = torch::arange(1, points + 1) * (reach / static_cast<double>(points));
    offsets->weight.zero_();
    offsets->bias.copy_(
        (torch::stack({angles.cos(), angles.sin()}, 1).unsqueeze(1) * steps.view({1, -1, 1})).flatten());
    weights->weight.zero_();
    weights->bias.zero_();
}

Tensor DeformableAttention::forward(const Tensor& content, const Tensor& map, const Tensor& centres,
                                    const Tensor& axes) const {
    const auto byHead = [&](const Tensor& x) { return x.unflatten(2, {heads, points}).transpose(1, 2).flatten(0, 1); };
    const Tensor steps = offsets->forward(content).unflatten(2, {heads * points, 2});
    const Tensor places =
        centres.unsqueeze(2) + steps.slice(3, 0, 1) * axes.slice(2, 0, 1) + steps.slice(3, 1, 2) * axes.slice(2, 1, 2);
    const Tensor read = sampleMap(map.reshape({map.size(0) * heads, -1, map.size(2), map.size(3)}), byHead(places));
    const Tensor mixed =
        (read * byHead(weights->forward(content)).softmax(-1).unsqueeze(1)).sum(3); // [B·heads, D / heads, Q]
    return norm->forward(content + out->forward(mixed.view({map.size(0), map.size(1), -1}).transpose(1, 2)));
}

Tensor sineEmbedding(const Tensor& positions, int64_t width) {
    const Tensor rates =
        torch::pow(10000.0, torch::arange(0, width, 2, positions.options()) / -width) * (2 * std::numbers::pi);
    const Tensor angles = positions.unsqueeze(-1) * rates;
    return torch::stack({angles.sin(), angles.cos()}, -1).flatten(-2);
}

} // namespace chainlook::model
