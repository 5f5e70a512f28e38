#include "training/loop/muon.h"

namespace chainlook {

namespace {

using torch::Tensor;

constexpr double momentum = 0.95;
/// The root mean square of an AdamW step, in learning rates.
constexpr double stepSize = 0.2;

/// By Newton-Schulz iterations of a quintic that is steep at zero.
Tensor orthogonalised(const Tensor& matrix, torch::Dtype type) {
    const bool tall = matrix.size(0) > matrix.size(1);
    Tensor x = ((tall ? matrix.t() : matrix) / (matrix.norm() + 1e-12)).to(type);
    for (int i = 0; i < 4; ++i) {
        const Tensor gram = x.mm(x.t());
        x = torch::addmm(x, torch::addmm(gram, gram, gram, -4.775, 2.0315), x, 3.4445);
    }
    return (tall ? x.t() : x).to(matrix.scalar_type()) * std::sqrt(x.size(1));
}

} // namespace

bool MuonStep::suits(const Tensor& weight) {
    return std::min(weight.size(0), weight.numel() / weight.size(0)) >= 32;
}

void MuonStep::apply(const Tensor& weight, const Tensor& gradient, const Tensor& mean, const Tensor& variance) const {
    mean.lerp_(gradient, 1 - momentum);
    variance.lerp_(gradient.square(), 1 - secondMoment);
    // Convolutions keep their channels last in memory.
    const Tensor direction = gradient.lerp(mean, momentum).div_(variance.sqrt().add_(1e-8)).movedim(1, -1);
    weight.mul_(1 - rate * weightDecay)
        .sub_(orthogonalised(direction.flatten(1), type).reshape(direction.sizes()).movedim(-1, 1), rate * stepSize);
}

} // namespace chainlook
