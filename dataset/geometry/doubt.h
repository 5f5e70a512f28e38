#pragma once

#include "dataset/geometry/mark.h"

#include <cstdint>
#include <string_view>

namespace chainlook {

/// A place worth a person's look.
struct Doubt {
    enum class Kind : uint8_t { Weak, Missed, Disagreement, Gap, Double, Edge };

    Kind kind = Kind::Weak;
    Point at;
    double size = 0; ///< The ring width there.

    friend bool operator==(const Doubt&, const Doubt&) = default;
};

/// What is wrong with a photo as a whole.
enum class Warning : uint8_t { Blurred, Dark, Distant, Crowded };

/// A model's answer for one photo.
struct Proposal {
    Chains chains;
    std::vector<Doubt> doubts;
    std::vector<Warning> warnings;

    [[nodiscard]] bool needsReview() const { return !doubts.empty() || !warnings.empty(); }
};

std::string_view describe(Doubt::Kind kind);
std::string_view describe(Warning warning);

/// The doubts that the chains' geometry raises: room for a ring in a tight row, two marks too close, and a row that
/// reaches the edge of a photo of `size`.
std::vector<Doubt> spacingDoubts(const Chains& chains, Point size);

/// The proposal's doubts that a person has not settled by adding, moving or removing a mark there.
std::vector<Doubt> openDoubts(const Proposal& proposal, const Chains& current);

} // namespace chainlook
