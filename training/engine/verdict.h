#pragma once

#include "dataset/geometry/doubt.h"
#include "training/engine/detections.h"

namespace chainlook {

Marks marksAbove(const Detections& candidates, double threshold);

/// Links the candidates that reach `threshold` into chains, and lists the doubts in counting order, one a place.
Proposal verdict(const Detections& candidates, double threshold, Point photoSize);

} // namespace chainlook
