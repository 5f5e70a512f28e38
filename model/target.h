#pragma once

#include "dataset/geometry/mark.h"

#include <vector>

namespace chainlook::model {

/// On a ring lying flat the crest is a wide arc with no neighbour close by, so a find may be this many times farther
/// off.
constexpr double flatTolerance = 2.5;

/// One ring crest that a query should find, in pixels of the network's input.
struct Target {
    Point centre;
    double w = 1;
    double h = 1;
    double width = 1; ///< Of the ring.
    double angle = 0; ///< Of the crest.
    Point partner;    ///< From here to the other crest of an instrument lying flat; else zero.
    int next = -1;    ///< The target that follows this one on its chain.

    /// The length in which misses are measured.
    [[nodiscard]] double tolerance() const { return width * (partner == Point{} ? 1 : flatTolerance); }
};

using Targets = std::vector<Target>;

} // namespace chainlook::model
