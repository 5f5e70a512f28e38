#pragma once

#include "dataset/render/scene.h"

#include <span>

namespace chainlook::render {

/// Adds one thing from an instrument table that has no ring handle, within about 90 mm of the origin of `pose`.
void addClutter(Scene& scene, const Pose& pose, std::span<const cv::Mat> backgrounds, Random& random);

} // namespace chainlook::render
