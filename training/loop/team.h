#pragma once

#include <functional>
#include <span>

namespace chainlook {

/// The processes that train one model together, each on its share of every batch. As it stands, one alone.
struct Team {
    int rank = 0;
    int size = 1;
    int placeOnMachine = 0;
    /// These sum over the team, the first in place. All processes must call them.
    std::function<void(std::span<float>)> addUp = [](std::span<float>) {};
    std::function<double(double)> total = std::identity();

    [[nodiscard]] bool leads() const { return rank == 0; }
    /// The leader's value, for all.
    [[nodiscard]] double agreed(double own) const { return total(leads() ? own : 0); }
};

} // namespace chainlook
