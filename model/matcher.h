#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace chainlook::model {

/// The Hungarian method. `costs` is `rows` × `columns`, row by row, and finite. Pairs as many as the shorter side has,
/// at the least total cost. Returns each row's column, or -1.
std::vector<int> assign(std::span<const double> costs, int rows, int columns);

} // namespace chainlook::model
