#pragma once

#include "dataset/render/scene.h"

#include <span>

namespace chainlook::render {

/// A random instrument table: up to 150 instruments in up to three rows, some lying flat, and clutter.
Scene composeTray(std::span<const cv::Mat> backgrounds, Random& random);

} // namespace chainlook::render
