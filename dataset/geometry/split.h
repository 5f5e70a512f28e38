#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace chainlook {

/// Projects store these numbers.
enum class Split : uint8_t { None = 0, Train = 1, Val = 2, Test = 3 };

constexpr std::array assignedSplits{Split::Train, Split::Val, Split::Test};
constexpr std::array allSplits{Split::Train, Split::Val, Split::Test, Split::None};

constexpr std::string_view nameOf(Split split) {
    return std::to_array<std::string_view>({"unsplit", "train", "val", "test"}).at(static_cast<size_t>(split));
}

} // namespace chainlook
