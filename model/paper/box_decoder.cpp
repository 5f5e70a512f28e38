#include "model/paper/box_decoder.h"
#include "model/device.h"

namespace chainlook::model {

namespace {

constexpr double smallestAnchor = 0.05;

Tensor logitOf(const Tensor& share) {
    return (share.clamp_min(1e-3) / (1 - share).clamp_min(1e-3)).log();
}

/// In float32 under any precision: the logits are sums of large terms.
Tensor similarity(const Tensor& queries, const Tokens& tokens) {
    const MixedPrecision exact(queries.device(), torch::kFloat32);
    return queries.to(torch::kFloat32).bmm(tokens.features.to(torch::kFloat32).transpose(1, 2));
}

} // namespace

BoxHead::BoxHead(int64_t width)
    : hidden(add<Mlp>("hidden", width, width, width)), last(add<Linear>("last", width, 4)) {}

BoxDecoderLayer::BoxDecoderLayer(const Config& config, const PaperConfig& paper)
    : selfAttention(add<Attention>("selfAttention", config.width, config.heads)),
      textAttention(add<Attention>("textAttention", config.width, config.heads)),
      imageValue(add<Linear>("imageValue", config.width, config.width)),
      imageAttention(add<DeformableAttention>("imageAttention", config.width, config.heads, PaperConfig::levels, 4.0)),
      feedForward(add<FeedForward>("feedForward", config.width, paper.feedForward)) {}

BoxDecoder::BoxDecoder(const Config& config, const PaperConfig& paper)
    : toProposal(add<Linear>("proposal", config.width, config.width)),
      proposalNorm(add<LayerNorm>("proposalNorm", config.width)),
      proposalBox(add<BoxHead>("proposalBox", config.width)),
      content(register_parameter("content", freshWeights({paper.queries, config.width}, 1))),
      fromBox(add<Mlp>("position", 2 * config.width, config.width, config.width)),
      norm(add<LayerNorm>("norm", config.width)), toBox(add<BoxHead>("box", config.width)) {
    for (int64_t i = 0; i < config.decoderLayers; ++i) {
        layers.push_back(add<BoxDecoderLayer>("layer" + std::to_string(i), config, paper));
    }
}

BoxPrediction BoxDecoder::propose(const ImageTokens& image, const Tensor& spans, const Tokens& tokens) const {
    std::vector<Tensor> parts;
    for (int level = 0; level < std::ssize(image.levels); ++level) {
        const Tensor centres = cellCentres(image.levels[level], spans.options()) / spans.select(1, level).unsqueeze(1);
        parts.push_back(torch::cat({centres, torch::full_like(centres, std::ldexp(smallestAnchor, level))}, 2));
    }
    const Tensor anchors = torch::cat(parts, 1);
    // Padding lies beyond 1, so this rules it out too.
    const Tensor unusable = ((anchors <= 0.01) | (anchors >= 0.99)).any(2, /*keepdim=*/true);
    const Tensor cells =
        proposalNorm->forward(toProposal->forward(image.features.masked_fill(unusable, 0)).to(torch::kFloat32));
    const Tensor logits = similarity(cells, tokens);
    const Tensor best = std::get<1>(logits.masked_fill(~tokens.present.unsqueeze(1), -1e4)
                                        .amax(2)
                                        .topk(std::min(content.size(0), cells.size(1)), 1))
                            .unsqueeze(2);
    const auto chosen = [&](const Tensor& all) { return all.take_along_dim(best, 1); };
    const Tensor start = chosen(anchors).logit().masked_fill(chosen(unusable), std::numeric_limits<double>::infinity());
    return {chosen(logits), (proposalBox->forward(chosen(cells)) + start).sigmoid()};
}

std::vector<BoxPrediction> BoxDecoder::forward(const ImageTokens& image, const Tensor& spans, const Tokens& tokens,
                                               bool explain) const {
    std::vector<BoxPrediction> stages{propose(image, spans, tokens)};
    const Tensor toCells = spans.repeat({1, 1, 2}).view({spans.size(0), 1, 1, -1, 1, 4});
    const Extent finest = image.levels.front();
    const Tensor toPadded = (spans.select(1, 0) / torch::tensor({finest.columns, finest.rows}).to(spans.options()))
                                .repeat({1, 2})
                                .unsqueeze(1);
    const Tensor yxwh = torch::tensor({1, 0, 2, 3}).to(spans.device(), torch::kInt64);

    // A layer's loss reaches back to the box before it, but the places at which it samples do not.
    Tensor reference = stages.front().boxes.detach();
    Tensor queries = content.slice(0, 0, reference.size(1)).expand({reference.size(0), -1, -1});
    for (const auto& layer : layers) {
        const Tensor box = reference.detach();
        const Tensor position =
            fromBox->forward(sineEmbedding((box * toPadded).index_select(2, yxwh), content.size(1) / 2).flatten(2));
        const Tensor inCells = box.view({box.size(0), -1, 1, 1, 1, 4}) * toCells;
        BoxPrediction stage;
        const Tensor placed = queries + position;
        queries =
            layer->selfAttention->forward(queries, placed, placed, queries, {}, explain ? &stage.attention : nullptr);
        queries = layer->textAttention->forward(queries, queries + position, tokens.features, tokens.features,
                                                tokens.present.unsqueeze(1));
        queries = layer->imageAttention->forward(
            queries, queries + position, image.values(*layer->imageValue), image.levels, [&](const Tensor& offsets) {
                return inCells.slice(5, 0, 2) + offsets * (inCells.slice(5, 2) / (2 * DeformableAttention::points));
            });
        queries = layer->feedForward->forward(queries);
        const Tensor normal = norm->forward(queries);
        stage.logits = similarity(normal, tokens);
        stage.boxes = (toBox->forward(normal) + logitOf(reference)).sigmoid();
        stages.push_back(stage);
        reference = (toBox->forward(queries) + logitOf(box)).sigmoid();
    }
    return stages;
}

} // namespace chainlook::model
