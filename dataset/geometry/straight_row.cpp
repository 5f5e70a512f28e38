#include "dataset/geometry/straight_row.h"

#include "dataset/geometry/rings.h"

#include <algorithm>

namespace chainlook {

namespace {

// In units.
constexpr double runOn = 2.5;
constexpr double smoothing = 4;

double unitOf(const Chain& chain) {
    std::vector<double> gaps;
    std::vector<double> sizes;
    for (size_t i = 0; i < chain.size(); ++i) {
        const Ring ring = ringOf(chain[i]);
        sizes.push_back(std::max(ring.width * (chain.size() > 2 ? 1 : 2.5), length(ring.reach)));
        if (i > 0) {
            gaps.push_back(std::abs(dot(chain[i].centre - chain[i - 1].centre, chainDirection(chain, i, 3))));
        }
    }
    const double size = std::max(median(sizes), 1.0);
    return std::clamp(median(gaps), size, 4 * size);
}

/// At each place, the straight line that best fits the marks around it.
std::vector<Point> lineThrough(const Chain& chain, double unit) {
    if (chain.size() == 1) {
        const Point way = perpendicular(heading(ringOf(chain[0]).angle));
        const Point reach = way * (runOn * unit * (way.x < 0 ? -1 : 1));
        return {chain[0].centre - reach, chain[0].centre + reach};
    }
    std::vector<double> along{0};
    for (size_t i = 1; i < chain.size(); ++i) {
        along.push_back(along.back() +
                        std::max(dot(chain[i].centre - chain[i - 1].centre, chainDirection(chain, i, 3)), 0.05 * unit) /
                            unit);
    }
    std::vector<Point> line;
    const int steps = std::min(static_cast<int>(2 * (along.back() + 2 * runOn)), 2000);
    for (int step = 0; step <= steps; ++step) {
        const double at = std::lerp(-runOn, along.back() + runOn, static_cast<double>(step) / steps);
        const double middle = std::clamp(at, 0.0, along.back());
        double weights = 0;
        double sum = 0;
        double squares = 0;
        Point points;
        Point moments;
        for (size_t i = 0; i < chain.size(); ++i) {
            const double weight = 1 / (1 + std::pow((along[i] - middle) / smoothing, 6));
            const double offset = along[i] - at;
            weights += weight;
            sum += weight * offset;
            squares += weight * offset * offset;
            points = points + chain[i].centre * weight;
            moments = moments + chain[i].centre * (weight * offset);
        }
        line.push_back((points * squares - moments * sum) * (1 / (weights * squares - sum * sum)));
    }
    if (!(distance(line.front(), line[1]) > 0.1)) {
        return lineThrough({chain.front()}, unit);
    }
    return line;
}

} // namespace

StraightRow::StraightRow(const Chain& chain) : m_unit(unitOf(chain)), m_line(lineThrough(chain, m_unit)) {}

Point StraightRow::tangentAt(double travelled) const {
    return direction(m_line.at(std::min(travelled + m_unit, m_line.length())) -
                     m_line.at(std::max(travelled - m_unit, 0.0)));
}

Point StraightRow::toPhoto(Point straight) const {
    const double travelled = std::clamp(straight.x * m_unit, 0.0, m_line.length());
    const Point tangent = tangentAt(travelled);
    return m_line.at(travelled) + tangent * (straight.x * m_unit - travelled) +
           perpendicular(tangent) * (straight.y * m_unit);
}

Point StraightRow::toStraight(Point inPhoto) const {
    const double travelled = m_line.locate(inPhoto).x;
    const Point offset = inPhoto - m_line.at(travelled);
    const Point tangent = tangentAt(travelled);
    return Point{travelled + dot(offset, tangent), dot(offset, perpendicular(tangent))} * (1 / m_unit);
}

} // namespace chainlook
