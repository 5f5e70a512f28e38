#pragma once

#include "dataset/render/ray_scene.h"

#include <span>

namespace chainlook::render {

/// Sums over the paths through one pixel.
struct Reflections {
    Colour light;
    float squares = 0; ///< Of the green light.
    Vec normal;
    cv::Vec2f part;  ///< A direction that stands for the part, so that a pixel on an edge lies between two.
    float paths = 0; ///< Also those that met nothing shiny.

    void add(const Colour& colour, const Hit& hit);
};

/// The mean light of each pixel. Where `noisy` is set it is shared with nearby pixels that show the same part, facing
/// the same way, and that differ no more than their paths did. So grain goes, and outlines and highlights stay.
cv::Mat3f denoised(std::span<const Reflections> pixels, const cv::Mat1b& noisy);

} // namespace chainlook::render
