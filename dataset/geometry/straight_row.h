#pragma once

#include "dataset/geometry/stroke.h"

namespace chainlook {

/// Coordinates in which a row runs level: x along a smooth line through its marks, y across it, both in units of the
/// row's usual gap. The line runs on past both ends, where a missed ring would be.
class StraightRow {
public:
    /// At least one mark.
    explicit StraightRow(const Chain& chain);

    [[nodiscard]] double length() const { return m_line.length() / m_unit; }
    /// In pixels of the photo.
    [[nodiscard]] double unit() const { return m_unit; }
    [[nodiscard]] Point toPhoto(Point straight) const;
    [[nodiscard]] Point toStraight(Point inPhoto) const;

private:
    [[nodiscard]] Point tangentAt(double travelled) const;

    double m_unit;
    Stroke m_line;
};

} // namespace chainlook
