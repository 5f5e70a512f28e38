#pragma once

#include "dataset/geometry/random.h"

#include "model/target.h"

#include <opencv2/core.hpp>

namespace chainlook {

/// Lays a random weave over the crop, away from its targets. Real cloth comes in more patterns than the renderer has,
/// and a row of threads is easily taken for a row of rings.
void overlayWeave(cv::Mat& crop, const model::Targets& targets, Random& random);

/// Changes an 8-bit BGR crop as another room, lens and phone would, without moving anything in it.
cv::Mat degrade(const cv::Mat& crop, Random& random);

} // namespace chainlook
