#pragma once

#include "dataset/geometry/point.h"

#include <vector>

namespace chainlook::model {

/// One ring crest that a query should find, in pixels of the network's input.
struct Target {
    Point centre;
    double w = 1;
    double h = 1;
    double width = 1; ///< Of the ring.
    double angle = 0; ///< Of the crest.
    Point partner;    ///< From here to the other crest of an instrument lying flat; else zero.
    int next = -1;    ///< The target that follows this one on its chain.
};

using Targets = std::vector<Target>;

} // namespace chainlook::model
