#include "training/jobs/placement.h"

#include "model/matcher.h"

#include <algorithm>
#include <map>

namespace chainlook {
namespace {

double gridError(const Marks& truth, const Marks& predicted, Point size, int cellsASide) {
    std::map<std::pair<int, int>, int> surplus;
    const auto cellOf = [&](const Mark& mark) {
        const auto index = [&](double share) {
            return std::clamp(static_cast<int>(share * cellsASide), 0, cellsASide - 1);
        };
        return std::pair(index(mark.centre.x / size.x), index(mark.centre.y / size.y));
    };
    for (const Mark& mark : truth) {
        --surplus[cellOf(mark)];
    }
    for (const Mark& mark : predicted) {
        ++surplus[cellOf(mark)];
    }
    double error = 0;
    for (const auto& [cell, count] : surplus) {
        error += std::abs(count);
    }
    return error;
}

bool holds(const Mark& box, Point point) {
    return std::abs(point.x - box.centre.x) <= box.w / 2 && std::abs(point.y - box.centre.y) <= box.h / 2;
}

double intersectionOverUnion(const Mark& a, const Mark& b) {
    const auto overlap = [](double apart, double first, double second) {
        return std::clamp((first + second) / 2 - std::abs(apart), 0.0, std::min(first, second));
    };
    const double shared = overlap(a.centre.x - b.centre.x, a.w, b.w) * overlap(a.centre.y - b.centre.y, a.h, b.h);
    return shared > 0 ? shared / (a.w * a.h + b.w * b.h - shared) : 0;
}

/// Linear between neighbours, as NumPy's.
double percentile(const std::vector<double>& sorted, double share) {
    const double rank = share * static_cast<double>(sorted.size() - 1);
    return std::lerp(sorted[static_cast<size_t>(rank)], sorted[static_cast<size_t>(std::ceil(rank))],
                     rank - std::floor(rank));
}

} // namespace

void Placement::add(const Marks& truth, const Marks& predicted, Point photoSize) {
    ++m_photos;
    m_marks += truth.size() + predicted.size();
    for (size_t i = 0; i < m_game.size(); ++i) {
        m_game.at(i) += gridError(truth, predicted, photoSize, static_cast<int>(2U << i));
    }

    constexpr double outside = 1e9;
    std::vector<double> costs;
    for (const Mark& box : truth) {
        for (const Mark& mark : predicted) {
            costs.push_back(holds(box, mark.centre) ? distance(box.centre, mark.centre) : outside);
        }
    }
    const std::vector<int> partners =
        model::assign(costs, static_cast<int>(truth.size()), static_cast<int>(predicted.size()));
    std::vector<double> distances;
    double distanceSum = 0;
    double iouSum = 0;
    for (size_t i = 0; i < truth.size(); ++i) {
        if (partners[i] < 0 || !holds(truth[i], predicted[partners[i]].centre)) {
            continue;
        }
        distances.push_back(distance(truth[i].centre, predicted[partners[i]].centre));
        distanceSum += distances.back();
        iouSum += intersectionOverUnion(truth[i], predicted[partners[i]]);
    }
    if (distances.empty()) {
        return;
    }
    std::ranges::sort(distances);
    ++m_pairedPhotos;
    m_pairs += distances.size();
    m_meanDistance += distanceSum / static_cast<double>(distances.size());
    m_medianDistance += percentile(distances, 0.5);
    m_distance95 += percentile(distances, 0.95);
    m_meanIou += iouSum / static_cast<double>(distances.size());
}

double Placement::game(int level) const {
    return m_game.at(level - 1) / std::max(m_photos, 1);
}

double Placement::f1() const {
    return m_marks == 0 ? 1 : 2 * static_cast<double>(m_pairs) / static_cast<double>(m_marks);
}

std::optional<double> Placement::perPhoto(double sum) const {
    return m_pairedPhotos > 0 ? std::optional(sum / m_pairedPhotos) : std::nullopt;
}

} // namespace chainlook
