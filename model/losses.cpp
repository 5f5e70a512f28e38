#include "model/losses.h"

namespace chainlook::model {
namespace {

Tensor crossEntropy(const Tensor& logits, const Tensor& labels) {
    return torch::binary_cross_entropy_with_logits(logits, labels, {}, {}, at::Reduction::None);
}

Tensor gaps(const Tensor& points, const Tensor& links) {
    return (points.index_select(0, links.select(1, 0)) - points.index_select(0, links.select(1, 1))).norm(2, 1);
}

} // namespace

Tensor Losses::total(const LossWeights& weights) const {
    return similarity + weights.classification * classification + weights.localisation * localisation +
           weights.neighboring * neighboring + 0.3 * shape;
}

Tensor focalTerms(const Tensor& logits, const Tensor& labels, double alpha, double gamma) {
    return (labels * (2 * alpha - 1) + (1 - alpha)) * (labels - logits.sigmoid()).abs().pow(gamma) *
           crossEntropy(logits, labels);
}

Tensor softFocalLoss(const Tensor& logits, const Tensor& labels) {
    return ((labels - logits.sigmoid()).square() * crossEntropy(logits, labels)).sum();
}

Tensor localisationLoss(const Tensor& predicted, const Tensor& truth, const Tensor& frames) {
    return (frames * (predicted - truth).unsqueeze(1)).sum(2).abs().sum();
}

Tensor neighboringLoss(const Tensor& predicted, const Tensor& truth, const Tensor& links, const Tensor& units) {
    return ((gaps(predicted, links) - gaps(truth, links)).abs() / units.index_select(0, links.select(1, 0))).sum();
}

Tensor sortedNeighboringLoss(const Tensor& predicted, const Tensor& truth) {
    if (truth.size(0) < 2) {
        return torch::zeros({}, truth.options());
    }
    const Tensor range = truth.amax(0) - truth.amin(0);
    const int64_t axis = (range[0] > range[1]).item<bool>() ? 0 : 1;
    const auto sortedGaps = [&](const Tensor& points) {
        return points.index_select(0, points.select(1, axis).argsort()).diff(1, 0).norm(2, 1);
    };
    return (sortedGaps(predicted) - sortedGaps(truth)).abs().sum();
}

} // namespace chainlook::model
