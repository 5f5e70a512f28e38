#pragma once

#include "dataset/geometry/random.h"
#include "dataset/render/space.h"

#include <array>
#include <span>
#include <vector>

namespace chainlook::render {

/// The light that reaches the table from each direction. It is stored blurred for each roughness, so that a few
/// samples a pixel give clean highlights.
class Lighting {
public:
    /// A random room with lamps, or one of the `panoramas` (linear BGR floats, equirectangular).
    Lighting(std::span<const cv::Mat> panoramas, Random& random);

    [[nodiscard]] Colour radiance(const Vec& direction, float roughness) const;
    /// What a white surface with nothing around it reflects; about 1 when it faces up.
    [[nodiscard]] Colour irradiance(const Vec& normal) const;
    /// A direction above the horizon, in proportion to the light that it sheds on the table. `u` is in [0, 1).
    [[nodiscard]] const Vec& sample(float u) const;

private:
    void prepare(const cv::Mat3f& sharp, Random& random);

    std::array<cv::Mat3f, 6> m_blurred;
    cv::Mat3f m_irradiance;
    std::vector<Vec> m_samples;
};

} // namespace chainlook::render
