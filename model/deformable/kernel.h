#pragma once

// The arithmetic of deformable sampling, which the CPU's threads and CUDA's share. It knows nothing of LibTorch.

#include <cmath>
#include <cstdint>

#ifdef __CUDACC__
#define CHAINLOOK_ANYWHERE __host__ __device__ inline
#else
#define CHAINLOOK_ANYWHERE [[gnu::always_inline]] inline
#endif

namespace chainlook::model {

/// A row is one head of one query of one photo. All arrays are contiguous.
struct Sampling {
    static constexpr int mostLevels = 4;

    int64_t photos = 0;
    int64_t cells = 0; ///< Of all levels together.
    int64_t queries = 0;
    int64_t heads = 0;
    int64_t channels = 0;
    int64_t levels = 0;
    int64_t points = 0;
    // Device code cannot call the members of std::array.
    int64_t columns[mostLevels] = {}; // NOLINT(modernize-avoid-c-arrays)
    int64_t rows[mostLevels] = {};    // NOLINT(modernize-avoid-c-arrays)

    const float* values = nullptr;  ///< [photos, cells, heads, channels]
    const float* places = nullptr;  ///< [photos, queries, heads, levels, points, 2], as (x, y) in cells.
    const float* weights = nullptr; ///< [photos, queries, heads, levels, points]
    float* output = nullptr; ///< [photos, queries, heads, channels], zero at first. Going backward, its gradient.

    // Zero at first.
    float* valueGradient = nullptr;
    float* placeGradient = nullptr;
    float* weightGradient = nullptr;
};

/// One of the four cells around a sample.
struct Corner {
    int64_t sample; ///< The index into `weights`.
    int64_t value;  ///< The index into `values` of its first channel.
    float share;
    float shareByX; ///< Its derivatives.
    float shareByY;
};

template <typename Visit>
CHAINLOOK_ANYWHERE void forEachCorner(const Sampling& s, int64_t row, const Visit& visit) {
    int64_t firstCell = row / (s.queries * s.heads) * s.cells;
    const int64_t head = row % s.heads;
    int64_t sample = row * s.levels * s.points;
    for (int64_t level = 0; level < s.levels; ++level) {
        const int64_t columns = s.columns[level];
        const int64_t rows = s.rows[level];
        for (int64_t point = 0; point < s.points; ++point, ++sample) {
            const float x = s.places[2 * sample] - 0.5F;
            const float y = s.places[2 * sample + 1] - 0.5F;
            const bool near = x > -1 && y > -1 && x < static_cast<float>(columns) && y < static_cast<float>(rows);
            if (!near) {
                continue;
            }
            const float left = floorf(x);
            const float top = floorf(y);
            for (int corner = 0; corner < 4; ++corner) {
                const int right = corner % 2;
                const int below = corner / 2;
                const int64_t i = static_cast<int64_t>(left) + right;
                const int64_t j = static_cast<int64_t>(top) + below;
                const float wide = right == 1 ? x - left : 1 - (x - left);
                const float high = below == 1 ? y - top : 1 - (y - top);
                if (i >= 0 && j >= 0 && i < columns && j < rows) {
                    visit(Corner{sample, ((firstCell + j * columns + i) * s.heads + head) * s.channels, wide * high,
                                 static_cast<float>(2 * right - 1) * high, static_cast<float>(2 * below - 1) * wide});
                }
            }
        }
        firstCell += columns * rows;
    }
}

/// `Count` channels of one row, starting at `first`.
template <int Count>
CHAINLOOK_ANYWHERE void sampleForward(const Sampling& s, int64_t row, int64_t first) {
    float sums[Count] = {}; // NOLINT(modernize-avoid-c-arrays)
    float* const sum = sums;
    forEachCorner(s, row, [&](const Corner& corner) {
        const float weight = s.weights[corner.sample] * corner.share;
        const float* const values = s.values + corner.value + first;
        for (int c = 0; c < Count; ++c) {
            sum[c] += weight * values[c];
        }
    });
    for (int c = 0; c < Count; ++c) {
        s.output[row * s.channels + first + c] = sum[c];
    }
}

/// `add(address, amount)` must be safe against whatever else adds to that address at the time.
template <int Count, typename Add>
CHAINLOOK_ANYWHERE void sampleBackward(const Sampling& s, int64_t row, int64_t first, const Add& add) {
    const float* const gradient = s.output + row * s.channels + first;
    forEachCorner(s, row, [&](const Corner& corner) {
        const float weight = s.weights[corner.sample];
        float along = 0;
        for (int c = 0; c < Count; ++c) {
            along += gradient[c] * s.values[corner.value + first + c];
        }
        for (int c = 0; c < Count; ++c) {
            add(s.valueGradient + corner.value + first + c, gradient[c] * (weight * corner.share));
        }
        add(s.weightGradient + corner.sample, along * corner.share);
        add(s.placeGradient + 2 * corner.sample, along * weight * corner.shareByX);
        add(s.placeGradient + 2 * corner.sample + 1, along * weight * corner.shareByY);
    });
}

void sampleOnCpu(const Sampling& sampling, int64_t firstRow, int64_t endRow, int64_t rowStep, bool backward);
/// On the current device's default stream. It exists only in a build with CUDA.
void sampleOnCuda(const Sampling& sampling, bool backward);

} // namespace chainlook::model
