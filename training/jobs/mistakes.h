#pragma once

#include "dataset/geometry/mark.h"

#include <string>

namespace chainlook {

/// What went wrong on one photo, place by place. The pairing behind F1 lets a whole row shift by one, which would hide
/// a miss at one end behind an extra at the other; here a mark answers only for the crest that it is on.
struct Mistakes {
    /// Between two true neighbours that were both found.
    struct Gap {
        Point at;
        Point across; ///< The unit vector at right angles to the row.
        double truth = 0;
        double predicted = 0;
    };

    Marks misses;  ///< True marks with no prediction.
    Marks extras;  ///< Predictions on nothing.
    Marks doubles; ///< Further predictions on a true mark.
    std::vector<Gap> gaps;

    [[nodiscard]] int total() const { return static_cast<int>(misses.size() + extras.size() + doubles.size()); }
    /// Whether the count is right only by luck.
    [[nodiscard]] bool cancelOut() const { return total() > 0 && misses.size() == extras.size() + doubles.size(); }
    /// "2 misses, 1 double".
    [[nodiscard]] std::string summary() const;
};

Mistakes findMistakes(const Chains& truth, const Marks& predicted);

} // namespace chainlook
