#pragma once

#include "dataset/geometry/mark.h"

namespace chainlook {

/// A line that a person drew along a row.
class Stroke {
public:
    /// At least two points.
    explicit Stroke(std::vector<Point> points);

    [[nodiscard]] double length() const { return m_travelled.back(); }
    [[nodiscard]] Point at(double travelled) const;
    /// x: how far along the stroke `point` is nearest to it. y: how far from it.
    [[nodiscard]] Point locate(Point point) const;
    /// Whether the stroke passes over the ring or box that the mark stands for.
    [[nodiscard]] bool crosses(const Mark& mark) const;

private:
    std::vector<Point> m_points;
    std::vector<double> m_travelled;
};

/// Makes the marks that the stroke crosses one chain, in its direction. A person's marks there stay, and `found` takes
/// the place of a model's: those that reach `threshold`, or else the best `count` that come anywhere near it. If these
/// are too few, more of about `size` are spread over the widest gaps.
Chains markRow(const Chains& chains, const Stroke& stroke, const Marks& found, double threshold,
               std::optional<int> count, double size);

} // namespace chainlook
