#include "dataset/geometry/stroke.h"

#include "dataset/geometry/chain_edits.h"
#include "dataset/geometry/rings.h"

#include <algorithm>

namespace chainlook {
namespace {

/// A ring reaches about this many of its widths to either side of its mark.
constexpr double ringReach = 3.5;

/// Where `extra` more marks go among those at `taken` (sorted) along a stroke of `length`, so that gaps come out even.
std::vector<double> spreadOver(const std::vector<double>& taken, int extra, double length) {
    std::vector<double> edges{0};
    edges.insert(edges.end(), taken.begin(), taken.end());
    edges.push_back(length);
    std::vector<int> added(edges.size() - 1);
    // Marks stand half a gap from the stroke's ends, and a whole one from each other.
    const auto gaps = [&](size_t i, int marks) {
        return marks + (i == 0 ? 0 : 0.5) + (i + 1 == added.size() ? 0 : 0.5);
    };
    for (; extra > 0; --extra) {
        size_t widest = 0;
        const auto gapAfter = [&](size_t i) { return (edges[i + 1] - edges[i]) / gaps(i, added[i] + 1); };
        for (size_t i = 1; i < added.size(); ++i) {
            widest = gapAfter(i) > gapAfter(widest) ? i : widest;
        }
        ++added[widest];
    }
    std::vector<double> places;
    for (size_t i = 0; i < added.size(); ++i) {
        for (int k = 0; k < added[i]; ++k) {
            places.push_back(edges[i] + (k + (i == 0 ? 0.5 : 1)) * (edges[i + 1] - edges[i]) / gaps(i, added[i]));
        }
    }
    return places;
}

} // namespace

Stroke::Stroke(std::vector<Point> points) : m_points(std::move(points)), m_travelled{0} {
    for (size_t i = 1; i < m_points.size(); ++i) {
        m_travelled.push_back(m_travelled.back() + distance(m_points[i - 1], m_points[i]));
    }
}

Point Stroke::at(double travelled) const {
    const auto i = std::clamp<int64_t>(std::ranges::lower_bound(m_travelled, travelled) - m_travelled.begin(), 1,
                                       std::ssize(m_points) - 1);
    return m_points[i - 1] + direction(m_points[i] - m_points[i - 1]) * (travelled - m_travelled[i - 1]);
}

Point Stroke::locate(Point point) const {
    Point best{0, distance(point, m_points.front())};
    for (size_t i = 1; i < m_points.size(); ++i) {
        const Point way = direction(m_points[i] - m_points[i - 1]);
        const double along = std::clamp(dot(point - m_points[i - 1], way), 0.0, m_travelled[i] - m_travelled[i - 1]);
        if (const double away = distance(point, m_points[i - 1] + way * along); away < best.y) {
            best = {m_travelled[i - 1] + along, away};
        }
    }
    return best;
}

bool Stroke::crosses(const Mark& mark) const {
    const Point place = locate(mark.centre);
    const double width = ringOf(mark).width;
    const auto overshoot = [&](double end, double inside) {
        return dot(mark.centre - at(end), direction(at(end) - at(inside)));
    };
    const double step = std::min(2 * width, length());
    if ((place.x <= 0 && overshoot(0, step) > 0.6 * width) ||
        (place.x >= length() && overshoot(length(), length() - step) > 0.6 * width)) {
        return false;
    }
    return place.y < (isElongated(mark) ? std::max(mark.w, mark.h) / 2 : ringReach * width);
}

Chains markRow(const Chains& chains, const Stroke& stroke, const Marks& found, double threshold,
               std::optional<int> count, double size) {
    Chains others = chains;
    Marks kept;
    for (Chain& chain : others) {
        std::ranges::copy_if(chain, std::back_inserter(kept),
                             [&](const Mark& mark) { return mark.byPerson() && stroke.crosses(mark); });
        std::erase_if(chain, [&](const Mark& mark) { return stroke.crosses(mark); });
    }
    const auto firstEmptied =
        std::ranges::find_if(others, [](const Chain& chain) { return chain.empty(); }) - others.begin();
    removeMarks(others, {});

    // What doubles a mark that stays outside the stroke's reach is no new handle either.
    const Marks outside = flatten(others);
    Marks staying = outside;
    staying.insert(staying.end(), kept.begin(), kept.end());
    Marks crossed;
    std::ranges::copy_if(found, std::back_inserter(crossed), [&](const Mark& mark) {
        return stroke.crosses(mark) && mark.score >= (count ? threshold / 5 : threshold);
    });
    Chain row = withKeptMarks(crossed, staying);
    row.erase(row.begin(), row.begin() + std::ssize(outside));

    const auto along = [&](const Mark& mark) { return stroke.locate(mark.centre).x; };
    if (count) {
        std::ranges::stable_sort(row, std::greater{}, &Mark::score);
        row.resize(std::clamp<size_t>(*count, kept.size(), row.size()));
        std::vector<double> taken(row.size());
        std::ranges::transform(row, taken.begin(), along);
        std::ranges::sort(taken);
        const Chains models = row.empty() ? chains : Chains{row};
        for (const double place : spreadOver(taken, *count - static_cast<int>(row.size()), stroke.length())) {
            row.push_back(stampMark(models, stroke.at(place), size));
        }
    }
    if (row.empty()) {
        return chains;
    }
    std::ranges::stable_sort(row, {}, along);
    others.insert(others.begin() + std::min(firstEmptied, std::ssize(others)), std::move(row));
    return others;
}

} // namespace chainlook
