#pragma once

#include "dataset/geometry/point.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace chainlook {

/// What the renderer knows, and a model estimates, about the ring under a mark.
struct Ring {
    double angle = 0; ///< Direction of the crest in radians; half a turn gives the same ring.
    double width = 0; ///< Thickness of the metal in pixels.
    Point reach;      ///< For an instrument lying flat: from the mark to the far side of either ring. Else zero.

    [[nodiscard]] bool flat() const { return reach != Point{}; }
    friend bool operator==(const Ring&, const Ring&) = default;
};

/// One counted instrument: a box on the crest of its upper ring.
struct Mark {
    Point centre;
    double w = 0;
    double h = 0;
    double score = 1; ///< A model's confidence; 1 where a person placed or moved the mark.
    std::optional<Ring> ring;

    [[nodiscard]] bool byPerson() const { return score >= 1; }
    friend bool operator==(const Mark&, const Mark&) = default;
};

using Marks = std::vector<Mark>;
/// The marks of one row, in counting order.
using Chain = std::vector<Mark>;
using Chains = std::vector<Chain>;

/// How many times farther off a mark may be along its box than along a ring's crest. Where the middle of a book's spine
/// is, is as hard to tell as the spine is long.
inline double elongation(double w, double h) {
    return std::max(1.0, std::max(w, h) / (4 * std::max(std::min(w, h), 0.5)));
}

int countMarks(const Chains& chains);
Marks flatten(const Chains& chains);
std::vector<Point> centres(const Marks& marks);

/// The upper median, or 0 for no values.
double median(std::vector<double> values);

} // namespace chainlook
