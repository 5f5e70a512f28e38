#pragma once

#include <opencv2/core.hpp>

#include <cmath>
#include <numbers>

/// Scenes are in millimetres, with the table at z = 0 and z up. Colours are linear RGB.
namespace chainlook::render {

using Vec = cv::Vec3f;
using Colour = cv::Vec3f;

constexpr float pi = std::numbers::pi_v<float>;
constexpr float degree = pi / 180;

inline Vec unit(const Vec& v) {
    return v * (1 / std::sqrt(v.dot(v) + 1e-20F));
}
inline float norm(const Vec& v) {
    return std::sqrt(v.dot(v));
}
inline Vec mix(const Vec& a, const Vec& b, float t) {
    return a + (b - a) * t;
}
inline Vec upward() {
    return {0, 0, 1};
}
inline Colour grey(float level) {
    return {level, level, level};
}
inline Vec onCircle(float angle, float z = 0) {
    return {std::cos(angle), std::sin(angle), z};
}
inline Vec fromPolar(float azimuth, float tilt) {
    return onCircle(azimuth) * std::sin(tilt) + upward() * std::cos(tilt);
}

inline float smoothStep(float from, float to, float value) {
    const float t = std::clamp((value - from) / (to - from), 0.F, 1.F);
    return t * t * (3 - 2 * t);
}

/// A rigid motion. The steps chain in the order in which they apply.
struct Pose {
    cv::Matx33f rotation = cv::Matx33f::eye();
    Vec origin;

    Vec operator()(const Vec& point) const { return rotation * point + origin; }
    [[nodiscard]] Vec axis(int index) const { return {rotation(0, index), rotation(1, index), rotation(2, index)}; }
    [[nodiscard]] Pose moved(const Vec& by) const { return {rotation, origin + by}; }
    [[nodiscard]] Pose then(const Pose& outer) const { return {outer.rotation * rotation, outer(origin)}; }

    /// Turned about the x (0), y (1) or z (2) axis.
    [[nodiscard]] Pose turned(int about, float angle) const {
        const int a = (about + 1) % 3;
        const int b = (about + 2) % 3;
        Pose turn;
        turn.rotation(a, a) = turn.rotation(b, b) = std::cos(angle);
        turn.rotation(b, a) = std::sin(angle);
        turn.rotation(a, b) = -std::sin(angle);
        return then(turn);
    }
};

/// Lying on the table at `position`, with its x axis along `azimuth`.
inline Pose placed(const Vec& position, float azimuth) {
    return Pose{}.turned(2, azimuth).moved(position);
}

} // namespace chainlook::render
