#pragma once

#include <cmath>
#include <cstdint>
#include <iterator>
#include <numbers>

namespace chainlook {

/// SplitMix64. The standard distributions differ between libraries, and a seed must mean the same everywhere.
class Random {
public:
    /// Each `stream` of a seed is an unrelated sequence.
    explicit Random(uint64_t seed, uint64_t stream = 0) : m_state(seed) {
        m_state = next() ^ (stream * 0xD1342543DE82EF95U);
    }

    uint64_t next() {
        uint64_t z = m_state += 0x9E3779B97F4A7C15U;
        z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
        z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
        return z ^ (z >> 31U);
    }

    float uniform() { return static_cast<float>(next() >> 40U) * 0x1p-24F; }
    float uniform(float low, float high) { return low + (high - low) * uniform(); }
    float logUniform(float low, float high) { return low * std::pow(high / low, uniform()); }
    /// Uniform in [-limit, limit).
    float within(float limit) { return uniform(-limit, limit); }
    float angle() { return within(std::numbers::pi_v<float>); }
    float sign() { return chance(0.5F) ? 1.F : -1.F; }
    bool chance(float probability) { return uniform() < probability; }
    /// Uniform among low..high, both included.
    int integer(int low, int high) { return low + static_cast<int>(next() % static_cast<uint64_t>(high - low + 1)); }

    float normal(float deviation) {
        const float radius = std::sqrt(-2 * std::log(1 - uniform()));
        return deviation * radius * std::cos(angle());
    }

    template <typename Range>
    const auto& pick(const Range& range) {
        return range[next() % std::size(range)];
    }

private:
    uint64_t m_state;
};

} // namespace chainlook
