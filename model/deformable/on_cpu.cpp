#include "model/deformable/kernel.h"

namespace chainlook::model {

namespace {

template <int Count>
CHAINLOOK_ANYWHERE void sampleChannels(const Sampling& sampling, int64_t row, int64_t& first, bool backward) {
    for (; first + Count <= sampling.channels; first += Count) {
        if (backward) {
            sampleBackward<Count>(sampling, row, first, [](float* sum, float amount) { *sum += amount; });
        } else {
            sampleForward<Count>(sampling, row, first);
        }
    }
}

[[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]] void sampleRow(const Sampling& sampling,
                                                                                     int64_t row, bool backward) {
    int64_t first = 0;
    sampleChannels<32>(sampling, row, first, backward);
    sampleChannels<16>(sampling, row, first, backward);
    sampleChannels<1>(sampling, row, first, backward);
}

} // namespace

void sampleOnCpu(const Sampling& sampling, int64_t firstRow, int64_t endRow, int64_t rowStep, bool backward) {
    for (int64_t row = firstRow; row < endRow; row += rowStep) {
        sampleRow(sampling, row, backward);
    }
}

} // namespace chainlook::model
