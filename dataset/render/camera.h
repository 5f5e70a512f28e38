#pragma once

#include "dataset/geometry/point.h"
#include "dataset/geometry/random.h"
#include "dataset/render/space.h"

#include <span>

namespace chainlook::render {

/// A pinhole camera.
struct Camera {
    Vec eye;
    Vec forward;
    Vec right;
    Vec down;
    float focal = 1; ///< In pixels.
    cv::Size size;

    /// Looks at `target` from `distance`, from where a person might hold a phone, at any roll.
    static Camera random(const Vec& target, float distance, cv::Size size, Random& random);

    [[nodiscard]] Vec ray(float x, float y) const;
    [[nodiscard]] Point project(const Vec& point) const;
    [[nodiscard]] float pixelsPerMillimetre(const Vec& at) const { return focal / (at - eye).dot(forward); }
    /// Zooms until the `points` take up at most `share` of each side.
    void fit(std::span<const Vec> points, float share);
};

/// Turns linear RGB into 8-bit BGR as a camera on automatic would: exposure, white balance, glare and a tone curve.
cv::Mat develop(const cv::Mat3f& linear, Random& random);

} // namespace chainlook::render
