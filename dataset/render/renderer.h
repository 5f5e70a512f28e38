#pragma once

#include "dataset/geometry/mark.h"

#include <opencv2/core.hpp>

#include <cstdint>

namespace chainlook::render {

/// Optional real material; the renderer works without any.
struct Assets {
    std::vector<cv::Mat> panoramas;   ///< Equirectangular, linear BGR floats.
    std::vector<cv::Mat> backgrounds; ///< BGR photos without ring handles, laid under some scenes.
};

struct Rendering {
    cv::Mat image; ///< 8-bit BGR.
    Chains chains;
};

constexpr int cropsPerScene = 6;
constexpr int cropSize = 208;

/// A whole photo of scene number `index` of `seed`, in 3:2, framed so that every handle shows.
Rendering renderTray(uint64_t seed, uint64_t index, int width, const Assets& assets);

/// Training crops of that scene, each with its own camera and light, at the scales at which the two looks see it.
std::vector<Rendering> renderCrops(uint64_t seed, uint64_t index, const Assets& assets);

} // namespace chainlook::render
