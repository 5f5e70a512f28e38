#pragma once

#include "dataset/geometry/random.h"

#include <opencv2/core.hpp>

namespace chainlook {

/// Changes an 8-bit BGR crop as another room, lens and phone would, without moving anything in it.
cv::Mat degrade(const cv::Mat& crop, Random& random);

} // namespace chainlook
