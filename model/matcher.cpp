#include "model/matcher.h"

#include <limits>

namespace chainlook::model {
namespace {

/// Shortest augmenting paths, for `rows` ≤ `columns`. Returns each column's row, or -1.
template <typename Cost>
std::vector<int> solve(const Cost& cost, int rows, int columns) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const int start = columns; // An extra column, which holds the row being added.
    std::vector<double> rowPotential(rows);
    std::vector<double> columnPotential(columns + 1);
    std::vector<int> owner(columns + 1, -1);
    std::vector<int> cameFrom(columns + 1, start);
    for (int row = 0; row < rows; ++row) {
        owner[start] = row;
        std::vector<double> slack(columns + 1, infinity);
        std::vector<bool> reached(columns + 1);
        int column = start;
        while (owner[column] >= 0) {
            reached[column] = true;
            const int current = owner[column];
            int best = -1;
            for (int j = 0; j < columns; ++j) {
                if (reached[j]) {
                    continue;
                }
                if (const double reduced = cost(current, j) - rowPotential[current] - columnPotential[j];
                    reduced < slack[j]) {
                    slack[j] = reduced;
                    cameFrom[j] = column;
                }
                best = best < 0 || slack[j] < slack[best] ? j : best;
            }
            const double step = slack[best];
            for (int j = 0; j <= columns; ++j) {
                if (reached[j]) {
                    rowPotential[owner[j]] += step;
                    columnPotential[j] -= step;
                }
                slack[j] -= step;
            }
            column = best;
        }
        for (; column != start; column = cameFrom[column]) {
            owner[column] = owner[cameFrom[column]];
        }
    }
    owner.pop_back();
    return owner;
}

} // namespace

std::vector<int> assign(std::span<const double> costs, int rows, int columns) {
    const auto at = [&](int row, int column) { return costs[static_cast<size_t>(row) * columns + column]; };
    if (rows > columns) {
        return solve([&](int column, int row) { return at(row, column); }, columns,
                     rows); // NOLINT(readability-suspicious-call-argument)
    }
    const std::vector<int> owners = solve(at, rows, columns);
    std::vector<int> choices(rows, -1);
    for (int column = 0; column < columns; ++column) {
        if (owners[column] >= 0) {
            choices[owners[column]] = column;
        }
    }
    return choices;
}

} // namespace chainlook::model
