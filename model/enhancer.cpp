#include "model/enhancer.h"

namespace chainlook::model {
namespace {

void prepend(const Tensor& prompts, Tensor& text, Tensor& present) {
    text = torch::cat({prompts.expand({text.size(0), -1, -1}), text}, 1);
    present = torch::cat({present.new_ones({text.size(0), prompts.size(0)}), present}, 1);
}

} // namespace

Fusion::Side::Side(int64_t width, int64_t inner)
    : norm(add<LayerNorm>("norm", width)), match(add<Linear>("match", width, inner)),
      value(add<Linear>("value", width, inner)), out(add<Linear>("out", inner, width)),
      gain(register_parameter("gain", torch::full({width}, 0.1))) {}

Fusion::Fusion(int64_t width, int64_t inner, int64_t headCount)
    : heads(headCount), imageSide(add<Side>("image", width, inner)), textSide(add<Side>("text", width, inner)) {}

/// There are thousands of cells and only tens of tokens. So the image side's three projections are applied to the
/// tokens, which gives the same sums in another order, at a fraction of the cost.
Tensor Fusion::forward(Tensor& image, const Tensor& filled, Tensor& text, const Tensor& present) const {
    const Tensor v = imageSide->norm->forward(image);
    const Tensor l = textSide->norm->forward(text);
    const auto byHead = [this](const Tensor& x) { return x.unflatten(0, {heads, -1}); };
    const Tensor keys =
        splitHeads(textSide->match->forward(l), heads) / std::sqrt(imageSide->match->weight.size(0) / heads);
    const Tensor scores =
        torch::baddbmm(keys.matmul(byHead(imageSide->match->bias).unsqueeze(2)).flatten(1, 2),
                       keys.matmul(byHead(imageSide->match->adaptedWeight())).flatten(1, 2), v.transpose(1, 2))
            .unflatten(1, {heads, -1}); // [B, heads, T, S]

    const Tensor overText = scores.masked_fill(~present.unsqueeze(1).unsqueeze(3), -1e4).softmax(2);
    const Tensor offered = splitHeads(textSide->value->forward(l), heads).matmul(byHead(imageSide->out->weight.t()));
    const Tensor fromText =
        torch::baddbmm(imageSide->out->bias, overText.flatten(1, 2).transpose(1, 2), offered.flatten(1, 2));

    Tensor overImage = maskedSoftmax(scores, filled.defined() ? filled.unsqueeze(1).unsqueeze(1) : filled);
    const Tensor gathered = overImage.flatten(1, 2).bmm(v).unflatten(1, {heads, -1});
    const Tensor fromImage =
        gathered.matmul(byHead(imageSide->value->weight).transpose(1, 2)) + byHead(imageSide->value->bias).unsqueeze(1);

    image = v + dropPath(imageSide->gain * fromText, dropRate, is_training());
    text = l + dropPath(textSide->gain * textSide->out->forward(joinHeads(fromImage)), dropRate, is_training());
    return overImage;
}

Tensor ImageTokens::values(const Linear& toValue) const {
    const Tensor all = toValue.forward(features);
    return filled.defined() ? all * filled.unsqueeze(2) : all;
}

EnhancerLayer::EnhancerLayer(const Config& config)
    : appendPrompts(config.appendPrompts),
      fusionPrompts(register_parameter("fusionPrompts", torch::zeros({config.prompts, config.width}))),
      textPrompts(register_parameter("textPrompts", torch::zeros({config.prompts, config.width}))) {
    // The paper gives the text half of what the image has.
    const int64_t hidden = config.paper ? config.paper->feedForward : 2 * config.width;
    const int64_t textHeads = config.paper ? config.heads / 2 : config.heads;
    fusion = add<Fusion>("fusion", config.width, hidden / 2, textHeads);
    fusion->dropRate = config.paper ? 0.1 : 0;
    textAttention = add<Attention>("textAttention", config.width, textHeads);
    textFeedForward = add<FeedForward>("textFeedForward", config.width, config.paper ? hidden / 2 : hidden);
    imageValue = add<Linear>("imageValue", config.width, config.width);
    imageAttention = add<DeformableAttention>("imageAttention", config.width, config.heads,
                                              config.paper ? PaperConfig::levels : 1, 4.0);
    imageFeedForward = add<FeedForward>("imageFeedForward", config.width, hidden);
}

Tensor EnhancerLayer::forward(ImageTokens& image, Tokens& tokens) const {
    Tensor text = tokens.features;
    Tensor present = tokens.present;
    prepend(fusionPrompts, text, present);
    const Tensor attention = fusion->forward(image.features, image.filled, text, present);

    prepend(textPrompts, text, present);
    const int64_t prompts = text.size(1) - tokens.features.size(1);
    const Tensor placed =
        text + sineEmbedding(positionIds(prompts, present, appendPrompts).to(text.scalar_type()), text.size(2));
    const Tensor allowed = phraseMask(prompts, text.size(1)).to(text.device()) & present.unsqueeze(1);
    tokens.features =
        textFeedForward->forward(textAttention->forward(text, placed, placed, text, allowed).slice(1, prompts));

    const Tensor query = image.positions.defined() ? image.features + image.positions : image.features;
    image.features = imageFeedForward->forward(
        imageAttention->forward(image.features, query, image.values(*imageValue), image.levels,
                                [&](const Tensor& offsets) { return offsets + image.centres; }));
    const Extent first = image.levels.front();
    return attention.slice(3, 0, first.rows * first.columns).unflatten(3, {first.rows, first.columns});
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
