#include "model/paper/paper_criterion.h"

#include "model/matcher.h"

namespace chainlook::model {

namespace {

constexpr double focalAlpha = 0.25;
constexpr double focalGamma = 2;
constexpr double centreCost = 10;

/// [N, 2], as shares of the picture's sides.
Tensor centresOf(const Targets& targets, Extent size) {
    std::vector<double> values;
    for (const Target& target : targets) {
        values.insert(values.end(), {target.centre.x / static_cast<double>(size.columns),
                                     target.centre.y / static_cast<double>(size.rows)});
    }
    return torch::tensor(values, torch::kFloat64).view({std::ssize(targets), 2});
}

/// For each target, its query or -1. `logits` [K, T] are those of the positive tokens.
std::vector<int> match(const Tensor& logits, const Tensor& centres, const Tensor& truth) {
    const torch::NoGradGuard noGrad;
    const Tensor p = logits.sigmoid();
    const Tensor asPositive = -focalAlpha * (1 - p).pow(focalGamma) * (p + 1e-8).log();
    const Tensor asNegative = -(1 - focalAlpha) * p.pow(focalGamma) * (1 - p + 1e-8).log();
    const Tensor costs = (centreCost * (truth.unsqueeze(1) - centres).abs().sum(2) + (asPositive - asNegative).mean(1))
                             .nan_to_num(0, 0, 0)
                             .to(torch::kCPU, torch::kFloat64)
                             .contiguous();
    return assign({costs.const_data_ptr<double>(), static_cast<size_t>(costs.numel())}, static_cast<int>(costs.size(0)),
                  static_cast<int>(costs.size(1)));
}

void addPhoto(Losses& sums, const Tensor& logits, const Tensor& centres, const Targets& targets, const Tensor& truth,
              Neighbours neighbours) {
    const std::vector<int> queryOf = match(logits.slice(1, 1, -2), centres, truth);
    std::vector<int64_t> found;
    std::vector<int64_t> queries;
    std::vector<int64_t> pairOf(targets.size(), -1);
    for (int64_t t = 0; t < std::ssize(targets); ++t) {
        if (queryOf[t] >= 0) {
            pairOf[t] = std::ssize(found);
            found.push_back(t);
            queries.push_back(queryOf[t]);
        }
    }
    std::vector<int64_t> links;
    for (const int64_t t : found) {
        if (targets[t].next >= 0 && pairOf[targets[t].next] >= 0) {
            links.insert(links.end(), {pairOf[t], pairOf[targets[t].next]});
        }
    }
    const auto indices = [&](const std::vector<int64_t>& list) {
        return torch::tensor(list, logits.options().dtype(torch::kInt64));
    };
    const Tensor labels = torch::zeros_like(logits);
    labels.slice(1, 1, -2).index_fill_(0, indices(queries), 1);
    const Tensor predicted = centres.index_select(0, indices(queries));
    const Tensor wanted = truth.index_select(0, indices(found));
    sums.classification = sums.classification + focalTerms(logits, labels, focalAlpha, focalGamma).sum();
    sums.localisation = sums.localisation + (predicted - wanted).abs().sum();
    sums.neighboring =
        sums.neighboring + (neighbours == Neighbours::Sorted
                                ? sortedNeighboringLoss(predicted, wanted)
                                : neighboringLoss(predicted, wanted, indices(links).view({std::ssize(links) / 2, 2}),
                                                  torch::ones_like(wanted.select(1, 0))));
}

} // namespace

Losses paperCriterion(const PaperOutput& output, const Batch& batch, const LossOptions& options) {
    const Tensor& boxes = output.stages.front().boxes;
    const Tensor zero = torch::zeros({}, boxes.options());
    Losses sums{zero, zero, zero, zero, zero};
    double targets = 0;
    double matches = 0;
    for (int64_t photo = 0; photo < std::ssize(batch.targets); ++photo) {
        const Targets& own = batch.targets[photo];
        const Tensor truth =
            centresOf(own, batch.filled.empty() ? batch.size : batch.filled[photo]).to(boxes.options());
        const Tensor tokens = output.present[photo].nonzero().flatten();
        for (const BoxPrediction& stage : output.stages) {
            addPhoto(sums, stage.logits[photo].index_select(1, tokens), stage.boxes[photo].slice(1, 0, 2), own, truth,
                     options.neighbours);
        }
        targets += static_cast<double>(own.size());
        matches += static_cast<double>(std::min(std::ssize(own), boxes.size(1)));
    }
    targets = std::max(options.total(targets), 1.0);
    matches = std::max(options.total(matches), 1.0);
    return {zero, sums.classification / matches, sums.localisation / targets, sums.neighboring / targets, zero};
}

} // namespace chainlook::model
