#pragma once

#include <cmath>

namespace chainlook {

/// A position or a displacement in pixels of the upright photo, origin at its top-left corner.
struct Point {
    double x = 0;
    double y = 0;

    friend bool operator==(Point, Point) = default;
    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
};

inline double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}
inline double length(Point a) {
    return std::sqrt(dot(a, a));
}
inline double distance(Point a, Point b) {
    return length(a - b);
}
inline double angleOf(Point a) {
    return std::atan2(a.y, a.x);
}
inline Point heading(double angle) {
    return {std::cos(angle), std::sin(angle)};
}
inline Point perpendicular(Point a) {
    return {-a.y, a.x};
}
inline Point midpoint(Point a, Point b) {
    return (a + b) * 0.5;
}

/// The unit vector along `a`; the x axis when `a` has no length.
inline Point direction(Point a) {
    const double norm = length(a);
    return norm > 0 ? a * (1 / norm) : Point{1, 0};
}

} // namespace chainlook
