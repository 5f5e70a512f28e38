#include "model/compact/criterion.h"

#include "model/losses.h"
#include "model/matcher.h"

namespace chainlook::model {
namespace {

// `focalSharpening` goes with these.
constexpr double focalAlpha = 0.5;
constexpr double focalGamma = 1;
/// A mark may sit anywhere along a crest, so errors in that direction count for this much less.
constexpr double alongDiscount = 0.25;
/// A query finds a target only within this many ring widths (discounted along the crest), or two pixels.
constexpr double matchingReach = 0.6;

/// Each photo weighs as much as this many targets, though none of its own counts more than double. Otherwise distant
/// rows, whose many rings cannot be told apart, would drown out close rows and lone instruments.
constexpr double targetsAPhoto = 14;

struct Pair {
    int64_t query; ///< Counted through the whole batch.
    const Target* target;
};

struct Matching {
    std::vector<Pair> pairs;
    std::vector<int64_t> links;     ///< Indices into `pairs`, two for each pair of neighbours.
    std::vector<int64_t> photoEnds; ///< Where each photo's pairs end.
};

double discountAlong(const Target& target) {
    return alongDiscount / elongation(target.w, target.h);
}

/// 1 at the edge of the target's reach.
double remoteness(Point centre, const Target& target) {
    const Point along = heading(target.angle);
    const Point error = centre - target.centre;
    return length({dot(error, perpendicular(along)), discountAlong(target) * dot(error, along)}) /
           std::max(matchingReach * target.tolerance(), 2.0);
}

/// For each query that is present, its target or -1. Proposals take the nearest, so that several may share one.
std::vector<int> matchPhoto(const Tensor& geometry, const Tensor& logits, const Targets& targets, bool oneToOne) {
    constexpr double outOfReach = 100;
    const auto values = geometry.accessor<float, 2>();
    const auto scores = logits.accessor<float, 1>();
    const auto queries = static_cast<int>(geometry.size(0));
    std::vector<double> costs;
    std::vector<int> choices(queries, -1);
    for (int q = 0; q < queries && !targets.empty(); ++q) {
        for (const Target& target : targets) {
            const double far = remoteness({values[q][0], values[q][1]}, target);
            costs.push_back(far < 1 && std::isfinite(scores[q]) ? far - 1.5 / (1 + std::exp(-scores[q])) : outOfReach);
        }
        const std::span row = std::span(costs).last(targets.size());
        choices[q] = static_cast<int>(std::ranges::min_element(row) - row.begin());
    }
    if (oneToOne) {
        choices = assign(costs, queries, static_cast<int>(targets.size()));
    }
    for (int q = 0; q < queries; ++q) {
        if (choices[q] >= 0 && costs[q * targets.size() + choices[q]] == outOfReach) {
            choices[q] = -1;
        }
    }
    return choices;
}

Matching match(const Prediction& stage, const Tensor& present, const std::vector<Targets>& targets, bool oneToOne) {
    const Tensor geometry = stage.geometry.detach().to(torch::kCPU, torch::kFloat32);
    const Tensor logits = stage.logits.detach().to(torch::kCPU, torch::kFloat32);
    const Tensor counts = present.sum(1).cpu();
    Matching matching;
    for (int64_t photo = 0; photo < std::ssize(targets); ++photo) {
        const Targets& own = targets[photo];
        const std::vector<int> choices =
            matchPhoto(geometry[photo].slice(0, 0, counts[photo].item<int64_t>()), logits[photo], own, oneToOne);
        std::vector<int64_t> pairOf(own.size(), -1);
        for (int64_t q = 0; q < std::ssize(choices); ++q) {
            if (choices[q] < 0) {
                continue;
            }
            pairOf[choices[q]] = std::ssize(matching.pairs);
            matching.pairs.push_back({photo * present.size(1) + q, &own[choices[q]]});
        }
        for (size_t t = 0; t < own.size() && oneToOne; ++t) {
            if (own[t].next >= 0 && pairOf[t] >= 0 && pairOf[own[t].next] >= 0) {
                matching.links.insert(matching.links.end(), {pairOf[t], pairOf[own[t].next]});
            }
        }
        matching.photoEnds.push_back(std::ssize(matching.pairs));
    }
    return matching;
}

/// For each pair, the true geometry (with 0 or 1 for `flat`) and then the four numbers of its error frame.
Tensor truthTable(const std::vector<Pair>& pairs) {
    std::vector<double> rows;
    for (const Pair& pair : pairs) {
        const Target& t = *pair.target;
        const Point along = heading(t.angle) * (1 / t.tolerance());
        rows.insert(rows.end(), {t.centre.x, t.centre.y, std::log(t.w), std::log(t.h), std::log(t.width),
                                 std::cos(2 * t.angle), std::sin(2 * t.angle), t.partner == Point{} ? 0.0 : 1.0,
                                 t.partner.x / Column::partnerUnit, t.partner.y / Column::partnerUnit, -along.y,
                                 along.x, discountAlong(t) * along.x, discountAlong(t) * along.y});
    }
    return torch::tensor(rows, torch::kFloat64).view({std::ssize(pairs), Column::count + 4});
}

Tensor sortedByPhoto(const Tensor& predicted, const Tensor& truth, const Tensor& units,
                     const std::vector<int64_t>& ends) {
    Tensor sum = torch::zeros({}, truth.options());
    int64_t start = 0;
    for (const int64_t end : ends) {
        if (end > start) {
            sum = sum + sortedNeighboringLoss(predicted.slice(0, start, end), truth.slice(0, start, end)) /
                            units.slice(0, start, end).mean();
        }
        start = end;
    }
    return sum;
}

/// For each pair, not yet summed.
Tensor shapeTerms(const Tensor& predicted, const Tensor& truth) {
    const Tensor errors = (predicted - truth.slice(1, 0, Column::count)).abs();
    const Tensor flat = truth.select(1, Column::flat);
    const Tensor span = truth.slice(1, Column::partner, Column::count).norm(2, 1).clamp_min(0.5);
    // Flat instruments are a small share of all crests, so their terms weigh more.
    return 0.3 * errors.slice(1, Column::logSize, Column::logWidth).sum(1) + errors.select(1, Column::logWidth) +
           0.4 * errors.slice(1, Column::axis, Column::flat).sum(1) +
           4 * focalTerms(predicted.select(1, Column::flat), flat, 0.5, 0) +
           2 * errors.slice(1, Column::partner).sum(1) * flat / span;
}

} // namespace

Tensor similarityTarget(const Targets& targets, int64_t rows, int64_t columns) {
    Tensor map = torch::zeros({rows, columns});
    auto cells = map.accessor<float, 2>();
    for (const Target& target : targets) {
        const Point centre = target.centre * (1.0 / Output::similarityStride) - Point{0.5, 0.5};
        const Point along = heading(target.angle);
        const double alongSpread =
            std::max(0.6 * target.tolerance() * elongation(target.w, target.h), 2.0) / Output::similarityStride;
        const double acrossSpread = std::max(0.2 * target.tolerance(), 1.2) / Output::similarityStride;
        const auto reach = static_cast<int64_t>(3 * alongSpread) + 1;
        for (int64_t y = std::max(std::lround(centre.y) - reach, 0L);
             y < std::min(std::lround(centre.y) + reach + 1, rows); ++y) {
            for (int64_t x = std::max(std::lround(centre.x) - reach, 0L);
                 x < std::min(std::lround(centre.x) + reach + 1, columns); ++x) {
                const Point offset = Point{static_cast<double>(x), static_cast<double>(y)} - centre;
                const Point scaled{dot(offset, along) / alongSpread, dot(offset, perpendicular(along)) / acrossSpread};
                if (const double squared = dot(scaled, scaled); squared < 12) {
                    cells[y][x] = std::max(cells[y][x], std::exp(static_cast<float>(-squared / 2)));
                }
            }
        }
    }
    return map;
}

Losses criterion(const Output& output, const std::vector<Targets>& targets, const LossOptions& lossOptions) {
    std::vector<Tensor> maps;
    std::vector<double> photoWeights;
    double total = 0;
    for (const Targets& own : targets) {
        maps.push_back(similarityTarget(own, output.similarity.size(1), output.similarity.size(2)));
        photoWeights.push_back(targetsAPhoto / std::max(static_cast<double>(own.size()), targetsAPhoto / 2));
        total += photoWeights.back() * static_cast<double>(own.size());
    }
    total = lossOptions.total(total);
    const double share = 1 / std::max(total, 2 * lossOptions.total(static_cast<double>(targets.size())));
    const torch::TensorOptions options = output.similarity.options();
    const Tensor queryWeights = torch::tensor(photoWeights, torch::kFloat64).to(options).unsqueeze(1) * output.present;
    const Tensor zero = torch::zeros({}, options);
    Losses losses{softFocalLoss(output.similarity, torch::stack(maps).to(options)) * share, zero, zero, zero, zero};

    for (const Prediction& stage : output.stages) {
        const bool isDecoder = &stage != &output.stages.front();
        const Matching matching = match(stage, output.present, targets, isDecoder);
        std::vector<int64_t> matched(matching.pairs.size());
        std::ranges::transform(matching.pairs, matched.begin(), &Pair::query);
        const Tensor rows = torch::tensor(matched, options.dtype(torch::kInt64));
        const Tensor predicted = stage.geometry.flatten(0, 1).index_select(0, rows);
        const Tensor truth = truthTable(matching.pairs).to(options);
        const Tensor weights = queryWeights.flatten().index_select(0, rows);
        const Tensor centres = predicted.slice(1, 0, 2);
        const Tensor trueCentres = truth.slice(1, 0, 2);
        losses.localisation =
            losses.localisation +
            localisationLoss(centres, trueCentres,
                             (truth.slice(1, Column::count) * weights.unsqueeze(1)).unflatten(1, {2, 2})) *
                share;
        losses.shape = losses.shape + (shapeTerms(predicted, truth) * weights).sum() * share;
        if (!isDecoder) {
            continue;
        }
        const Tensor labels =
            torch::zeros({stage.logits.numel()}, options).index_fill_(0, rows, 1).view_as(stage.logits);
        const Tensor links = torch::tensor(matching.links, rows.options()).view({std::ssize(matching.links) / 2, 2});
        losses.classification = losses.classification +
                                (focalTerms(stage.logits, labels, focalAlpha, focalGamma) * queryWeights).sum() * share;
        const Tensor units = truth.select(1, Column::logWidth).exp() / weights;
        losses.neighboring =
            losses.neighboring + (lossOptions.neighbours == Neighbours::OnChain
                                      ? neighboringLoss(centres, trueCentres, links, units)
                                      : sortedByPhoto(centres, trueCentres, units, matching.photoEnds)) *
                                     share;
    }
    return losses;
}

} // namespace chainlook::model
