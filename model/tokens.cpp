#include "model/tokens.h"

#include "model/encoder.h"

namespace chainlook::model {
namespace {

/// How much each of `cells` cells adds to the mean of the bilinear samples between `from` and `to`.
Tensor axisWeights(double from, double to, int64_t cells) {
    std::vector<double> weights(cells);
    const int samples = std::max(1, static_cast<int>(std::ceil(to - from)));
    for (int i = 0; i < samples; ++i) {
        const double exact = from - 0.5 + (i + 0.5) * (to - from) / samples;
        if (exact < -1 || exact > static_cast<double>(cells)) {
            continue;
        }
        const double at = std::clamp(exact, 0.0, static_cast<double>(cells - 1));
        const auto low = static_cast<int64_t>(at);
        const double share = at - static_cast<double>(low);
        weights[low] += (1 - share) / samples;
        weights[std::min(low + 1, cells - 1)] += share / samples;
    }
    return torch::tensor(weights, torch::kFloat32);
}

int64_t longest(const Exemplars& boxes) {
    int64_t most = 0;
    for (const auto& list : boxes) {
        most = std::max(most, std::ssize(list));
    }
    return most;
}

} // namespace

Tensor roiAlign(const Tensor& map, const Exemplars& boxes, double stride) {
    const Tensor weights = torch::zeros({map.size(0), longest(boxes), map.size(2), map.size(3)});
    for (int64_t photo = 0; photo < std::ssize(boxes); ++photo) {
        for (int64_t i = 0; i < std::ssize(boxes[photo]); ++i) {
            const Box& box = boxes[photo][i];
            weights[photo][i] = axisWeights(box.top / stride, box.bottom / stride, map.size(2))
                                    .outer(axisWeights(box.left / stride, box.right / stride, map.size(3)));
        }
    }
    return weights.flatten(2).to(map.options()).bmm(map.permute({0, 2, 3, 1}).flatten(1, 2));
}

Tensor Tokens::subject() const {
    const Tensor counted = present.slice(1, 1, -2).unsqueeze(2);
    return (features.slice(1, 1, -2) * counted).sum(1) / counted.sum(1);
}

TokenEncoder::TokenEncoder(const Config& config)
    : caption(register_buffer("caption", torch::randn({config.captionTokens, config.captionWidth}))),
      fromText(add<Linear>("text", config.captionWidth, config.width)),
      fromExemplar(add<Linear>("exemplar", ImageEncoder::channels8, config.width)) {}

Tokens TokenEncoder::forward(const Tensor& stride8, const Exemplars& exemplars) const {
    const int64_t words = caption.size(0) - 2;
    const int64_t slots = longest(exemplars);
    Tensor features = fromText->forward(caption).expand({stride8.size(0), -1, -1});
    const Tensor present = torch::ones({stride8.size(0), caption.size(0) + slots}, torch::kBool);
    if (slots > 0) {
        const Tensor pooled = fromExemplar->forward(roiAlign(stride8, exemplars, 8).to(caption.scalar_type()));
        features = torch::cat({features.slice(1, 0, words), pooled, features.slice(1, words)}, 1);
        for (int64_t photo = 0; photo < std::ssize(exemplars); ++photo) {
            present[photo].slice(0, words + std::ssize(exemplars[photo]), words + slots).fill_(false);
        }
    }
    return {features, present.to(features.device())};
}

Tensor TokenEncoder::phrase() const {
    return fromText->forward(caption.slice(0, 1, -2).mean(0));
}

} // namespace chainlook::model
