#pragma once

#include "dataset/files/parallel.h"

#include <functional>
#include <stdexcept>

namespace chainlook {

/// Hears how far long work has come, and returns false to stop it. It may be empty.
using Progress = std::function<bool(size_t done, size_t total)>;

struct Cancelled : std::runtime_error {
    Cancelled() : std::runtime_error("Cancelled.") {}
};

/// Calls `work(from, to)` on successive stretches of 0..count, and throws `Cancelled` between them if asked to stop.
inline void inStretches(size_t count, const Progress& progress, const std::function<void(size_t, size_t)>& work) {
    constexpr size_t stretch = 128;
    for (size_t from = 0; from < count; from += stretch) {
        if (progress && !progress(from, count)) {
            throw Cancelled();
        }
        work(from, std::min(from + stretch, count));
    }
}

/// Calls `work(index)` for 0..count-1 on every core.
inline void inParallel(size_t count, const Progress& progress, const std::function<void(size_t)>& work) {
    inStretches(count, progress,
                [&](size_t from, size_t to) { forEachInParallel(to - from, [&](size_t i) { work(from + i); }); });
}

} // namespace chainlook
