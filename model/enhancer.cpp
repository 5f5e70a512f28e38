#include "model/enhancer.h"

namespace chainlook::model {
namespace {

void prepend(const Tensor& prompts, Tensor& text, Tensor& present) {
    text = torch::cat({prompts.expand({text.size(0), -1, -1}), text}, 1);
    present = torch::cat({present.new_ones({text.size(0), prompts.size(0)}), present}, 1);
}

/// [T, T]: prompts see and are seen by all; among the rest, [CLS] and [SEP] see only themselves.
Tensor phraseMask(int64_t prompts, int64_t total) {
    Tensor allowed = torch::ones({total, total}, torch::kBool);
    const Tensor rest = allowed.slice(0, prompts).slice(1, prompts);
    for (const int64_t end : {0, -1}) {
        rest.select(0, end).fill_(false);
        rest.select(1, end).fill_(false);
        rest[end][end] = true;
    }
    return allowed;
}

/// [B, T]: prompts count from 0, the phrase follows on without its padding, and [CLS] and [SEP] are 0. Attention knows
/// of order by these alone, so appending the prompts is numbering them last.
Tensor positionIds(int64_t prompts, const Tensor& present, bool append) {
    Tensor ids = present.cumsum(1) - 1;
    ids.slice(1, prompts).sub_(append ? prompts + 1 : 1);
    if (append) {
        ids.slice(1, 0, prompts).add_(present.slice(1, prompts).sum(1, /*keepdim=*/true));
    }
    ids.select(1, prompts).zero_();
    ids.select(1, -1).zero_();
    return ids;
}

} // namespace

Fusion::Side::Side(int64_t width)
    : norm(add<LayerNorm>("norm", width)), match(add<Linear>("match", width, width)),
      value(add<Linear>("value", width, width)), out(add<Linear>("out", width, width)),
      gain(register_parameter("gain", torch::full({width}, 0.1))) {}

Fusion::Fusion(int64_t width, int64_t headCount)
    : heads(headCount), imageSide(add<Side>("image", width)), textSide(add<Side>("text", width)) {}

Tensor Fusion::forward(Tensor& image, Tensor& text, const Tensor& present) const {
    const Tensor v = imageSide->norm->forward(image);
    const Tensor l = textSide->norm->forward(text);
    const Tensor q = splitHeads(imageSide->match->forward(v), heads);
    const Tensor scores =
        q.matmul(splitHeads(textSide->match->forward(l), heads).transpose(2, 3)) / std::sqrt(q.size(3));
    const Tensor fromText =
        maskedSoftmax(scores, present.unsqueeze(1).unsqueeze(1)).matmul(splitHeads(textSide->value->forward(l), heads));
    Tensor overImage = scores.transpose(2, 3).softmax(-1);
    const Tensor fromImage = overImage.matmul(splitHeads(imageSide->value->forward(v), heads));
    image = v + imageSide->gain * imageSide->out->forward(joinHeads(fromText));
    text = l + textSide->gain * textSide->out->forward(joinHeads(fromImage));
    return overImage;
}

EnhancerLayer::EnhancerLayer(const Config& config)
    : appendPrompts(config.appendPrompts),
      fusionPrompts(register_parameter("fusionPrompts", torch::zeros({config.prompts, config.width}))),
      textPrompts(register_parameter("textPrompts", torch::zeros({config.prompts, config.width}))),
      fusion(add<Fusion>("fusion", config.width, config.heads)),
      textAttention(add<Attention>("textAttention", config.width, config.heads)),
      textFeedForward(add<FeedForward>("textFeedForward", config.width)),
      imageValue(add<Linear>("imageValue", config.width, config.width)),
      imageAttention(add<DeformableAttention>("imageAttention", config.width, config.heads, 4, 4.0)),
      imageFeedForward(add<FeedForward>("imageFeedForward", config.width)) {}

Tensor EnhancerLayer::forward(Tensor& map, Tokens& tokens) const {
    const int64_t rows = map.size(2);
    const int64_t columns = map.size(3);
    const auto asMap = [&](const Tensor& cells) { return cells.unflatten(1, {rows, columns}).permute({0, 3, 1, 2}); };
    Tensor image = map.permute({0, 2, 3, 1}).flatten(1, 2);
    Tensor text = tokens.features;
    Tensor present = tokens.present;

    prepend(fusionPrompts, text, present);
    const Tensor attention = fusion->forward(image, text, present);

    prepend(textPrompts, text, present);
    const int64_t prompts = text.size(1) - tokens.features.size(1);
    const Tensor placed =
        text + sineEmbedding(positionIds(prompts, present, appendPrompts).to(text.scalar_type()), text.size(2));
    const Tensor allowed = phraseMask(prompts, text.size(1)).to(text.device()) & present.unsqueeze(1);
    tokens.features =
        textFeedForward->forward(textAttention->forward(text, placed, placed, text, allowed).slice(1, prompts));

    // There is no position embedding, so that what is learned on small crops holds anywhere in a large photo.
    const Tensor centres =
        torch::cartesian_prod({torch::arange(rows, image.options()), torch::arange(columns, image.options())}).flip(1) +
        0.5;
    image = imageAttention->forward(image, asMap(imageValue->forward(image)), centres.unsqueeze(0),
                                    torch::eye(2, image.options()).view({1, 1, 2, 2}));
    map = asMap(imageFeedForward->forward(image));
    return attention.unflatten(3, {rows, columns});
}

void EnhancerLayer::adapt() const {
    for (const auto& linear :
         {fusion->imageSide->match, fusion->textSide->value, textAttention->toQuery, textAttention->toValue}) {
        linear->adapt();
    }
}

void EnhancerLayer::initialisePrompts(const Tensor& phrase) const {
    const torch::NoGradGuard noGrad;
    for (const Tensor& prompts : {fusionPrompts, textPrompts}) {
        prompts.copy_(phrase + 0.02 * torch::randn_like(prompts));
    }
}

} // namespace chainlook::model
