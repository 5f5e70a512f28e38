#pragma once

#include "dataset/cases/case.h"

namespace chainlook {

struct BalanceLine {
    std::string item;
    bool isType = false;         ///< One type of the ringed instruments, and part of their line.
    std::optional<int> expected; ///< None where nothing says what to expect.
    int seen = 0;
    int elsewhere = 0;

    [[nodiscard]] int total() const { return seen + elsewhere; }
    /// Below 0, something is missing.
    [[nodiscard]] int difference() const { return expected ? total() - *expected : 0; }
};

/// One count against what it should find. The ringed instruments come first, and then their types.
struct Balance {
    std::vector<BalanceLine> lines;
    bool compared = false; ///< False for additions, and for an initial count without a sheet.

    [[nodiscard]] bool differs() const;
    /// "Ringed instruments: 1 missing; Sponge: 2 extra".
    [[nodiscard]] std::string differences() const;
};

/// "1 missing", "2 extra" or "none".
std::string differenceText(int difference);

/// An initial count is held against its sheet, and a later one against the initial count and the additions before it.
/// `record` is the count's own, or 0 while it is a draft.
Balance balanceOf(const Case& surgery, const Count& count, int64_t record = 0);

/// Why the case cannot end in this way, or nothing.
std::string obstacleTo(Ending ending, const Case& surgery, const Draft& draft);

} // namespace chainlook
