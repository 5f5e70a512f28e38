#pragma once

#include "dataset/geometry/point.h"

#include <vector>

namespace chainlook::model {

/// A box in pixels.
struct Box {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;
};

inline Box boxAround(Point centre, double w, double h) {
    return {centre.x - w / 2, centre.y - h / 2, centre.x + w / 2, centre.y + h / 2};
}

/// For each photo of a batch, boxes around examples of what to count. It may be empty, and so may each list.
using Exemplars = std::vector<std::vector<Box>>;

} // namespace chainlook::model
