#include "model/tokens.h"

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

Tokens tokensOf(const Tensor& caption, int64_t photos, const Exemplars& exemplars,
                const std::function<Tensor()>& pooled) {
    const int64_t words = caption.size(0) - 2;
    const int64_t slots = longest(exemplars);
    Tensor features = caption.expand({photos, -1, -1});
    const Tensor present = torch::ones({photos, caption.size(0) + slots}, torch::kBool);
    if (slots > 0) {
        features = torch::cat({features.slice(1, 0, words), pooled(), features.slice(1, words)}, 1);
        for (int64_t photo = 0; photo < std::ssize(exemplars); ++photo) {
            present[photo].slice(0, words + std::ssize(exemplars[photo]), words + slots).fill_(false);
        }
    }
    return {features, present.to(features.device())};
}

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

} // namespace chainlook::model
