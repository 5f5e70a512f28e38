#pragma once

#include "dataset/geometry/doubt.h"
#include "dataset/photos/view.h"

namespace chainlook {

/// Judges light and sharpness around the marks, or over the whole photo where there are none.
std::vector<Warning> photoWarnings(PhotoPyramid& photo, const Chains& chains);

} // namespace chainlook
