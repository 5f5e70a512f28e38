#pragma once

#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace chainlook {

/// Calls `work` with 0..count-1 on every core. After an exception no more calls start, and it is rethrown here.
template <typename Work>
void forEachInParallel(size_t count, const Work& work) {
    std::atomic<size_t> next = 0;
    const auto drain = [&] {
        try {
            for (size_t index = next++; index < count; index = next++) {
                work(index);
            }
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> threads;
    for (size_t i = 1; i < std::min<size_t>(count, std::thread::hardware_concurrency()); ++i) {
        threads.push_back(std::async(std::launch::async, drain));
    }
    drain();
    for (auto& thread : threads) {
        thread.get();
    }
}

} // namespace chainlook
