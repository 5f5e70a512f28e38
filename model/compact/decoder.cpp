#include "model/compact/decoder.h"

namespace chainlook::model {
namespace {

constexpr int64_t relationCount = 10;
constexpr double farthestNeighbour = 8; // Ring widths.

Tensor ringWidths(const Tensor& geometry) {
    return geometry.select(-1, Column::logWidth).clamp(0, 5).exp();
}

/// [B, K, 2, 2]: unit vectors across and along each crest.
Tensor ringFrames(const Tensor& geometry) {
    // The sign flips where crests lie level, far from the upright crests of a second look.
    const Tensor angle = torch::atan2(-geometry.select(2, Column::axis + 1), -geometry.select(2, Column::axis)) / 2;
    return torch::stack({angle.cos(), angle.sin(), -angle.sin(), angle.cos()}, 2).unflatten(2, {2, 2});
}

/// `values` [B, K, C] at `indices` [B, K, n], as [B, K, n, C].
Tensor gatherRows(const Tensor& values, const Tensor& indices) {
    const Tensor starts = torch::arange(values.size(0), indices.options()).view({-1, 1, 1}) * values.size(1);
    return values.flatten(0, 1).index_select(0, (indices + starts).flatten()).unflatten(0, indices.sizes());
}

} // namespace

DecoderLayer::DecoderLayer(const Config& config)
    : neighbours(config.neighbours), fromScore(add<Linear>("score", 1, config.width)),
      fromRelation(add<Mlp>("relation", relationCount, config.width / 2, config.width)),
      selfAttention(add<Attention>("selfAttention", config.width, config.heads)),
      textAttention(add<Attention>("textAttention", config.width, config.heads)),
      imageAttention(add<DeformableAttention>("imageAttention", config.width, config.heads, 1, 2.0)),
      feedForward(add<FeedForward>("feedForward", config.width, 2 * config.width)),
      toClass(add<Mlp>("class", config.width, config.width, config.width)),
      toGeometry(add<Mlp>("geometry", config.width, config.width, Column::count)) {
    const torch::NoGradGuard noGrad;
    // A head that starts by adding noise is quickest silenced by turning all its units off, and then never learns.
    for (const auto& head : {toClass, toGeometry}) {
        head->second->weight.zero_();
        head->second->bias.zero_();
    }
}

Tensor DecoderLayer::attendToNeighbours(const Tensor& queries, const Prediction& previous, const Tensor& frames,
                                        const Tensor& present, Prediction& next) const {
    const Tensor centres = previous.geometry.slice(2, 0, 2);
    const Tensor widths = ringWidths(previous.geometry).unsqueeze(2);
    const Tensor apart = torch::cdist(centres, centres, 2, /*without the inexact matrix product*/ 2)
                             .masked_fill_(~present.unsqueeze(1), 1e9);
    const auto [distances, nearest] = apart.topk(std::min(neighbours, queries.size(1)), 2, /*largest=*/false);

    const Tensor others = gatherRows(previous.geometry, nearest);
    const Tensor offsets =
        ((others.slice(3, 0, 2) - centres.unsqueeze(2)).matmul(frames.transpose(2, 3)) / widths.unsqueeze(3))
            .clamp(-farthestNeighbour, farthestNeighbour);
    const Tensor across = offsets.select(3, 0);
    const Tensor along = offsets.select(3, 1);
    const Tensor logits = gatherRows(previous.logits.unsqueeze(2), nearest).squeeze(3);
    const Tensor axes = previous.geometry.slice(2, Column::axis, Column::axis + 2);
    const Tensor relations =
        torch::stack({across / 2, along / 2, across.abs() / 2, along.abs() / 2, (-6 * across.square()).exp() * 2,
                      (-across.square()).exp() * 2, (distances == 0).to(across.scalar_type()), logits.sigmoid() * 2,
                      ((logits - previous.logits.unsqueeze(2)) * 4).tanh(),
                      (others.slice(3, Column::axis, Column::axis + 2) * axes.unsqueeze(2)).sum(3)},
                     3);

    // Each query is a batch of its own, with its neighbours as the keys.
    const Tensor keys = (gatherRows(queries, nearest) + fromRelation->forward(relations)).flatten(0, 1);
    const Tensor single = queries.flatten(0, 1).unsqueeze(1);
    const Tensor allowed = (distances < farthestNeighbour * widths).flatten(0, 1).unsqueeze(1);
    Tensor mixed = selfAttention->forward(single, single, keys, keys, allowed, &next.attention).view_as(queries);
    next.attended = nearest;
    next.attention = next.attention.squeeze(2).unflatten(0, {queries.size(0), queries.size(1)});
    return mixed;
}

Prediction DecoderLayer::forward(Tensor& queries, const Prediction& previous, const Tensor& present,
                                 const Tokens& tokens, const Tensor& fine) const {
    const Prediction given{previous.logits.detach(), previous.geometry.detach()};
    const Tensor frames = ringFrames(given.geometry);
    Prediction next;
    queries =
        attendToNeighbours(queries + fromScore->forward(given.logits.unsqueeze(2) / 2), given, frames, present, next);
    queries = textAttention->forward(queries, queries, tokens.features, tokens.features, tokens.present.unsqueeze(1));
    const auto forEachSample = [](const Tensor& x) { return x.view({x.size(0), x.size(1), 1, 1, 1, 2}); };
    const Tensor axes = frames * ringWidths(given.geometry).unsqueeze(2).unsqueeze(2) / 4;
    queries = imageAttention->forward(queries, queries, cellsOf(fine), {{fine.size(3), fine.size(2)}},
                                      [&](const Tensor& offsets) {
                                          return forEachSample(given.geometry.slice(2, 0, 2) / 4) +
                                                 offsets.slice(5, 0, 1) * forEachSample(axes.select(2, 0)) +
                                                 offsets.slice(5, 1, 2) * forEachSample(axes.select(2, 1));
                                      });
    queries = feedForward->forward(queries);
    const Tensor similarity =
        (toClass->forward(queries) * tokens.subject().unsqueeze(1)).sum(2) / std::sqrt(queries.size(2));
    next.logits = given.logits + similarity;
    next.geometry = given.geometry + toGeometry->forward(queries);
    return next;
}

} // namespace chainlook::model
