#include "model/deformable/kernel.h"

#include <cuda_runtime.h>

#include <stdexcept>

namespace chainlook::model {

namespace {

constexpr int threadsABlock = 256;

struct AtomicAdd {
    __host__ __device__ void operator()([[maybe_unused]] float* sum, [[maybe_unused]] float amount) const {
#ifdef __CUDA_ARCH__
        atomicAdd(sum, amount);
#endif
    }
};

/// A thread takes `Count` channels of one row, so that neighbouring threads read neighbouring memory.
template <int Count, bool Backward>
__global__ void sampleKernel(Sampling sampling, int64_t threads) {
    const int64_t thread = static_cast<int64_t>(blockIdx.x) * blockDim.x + threadIdx.x;
    if (thread >= threads) {
        return;
    }
    const int64_t row = thread * Count / sampling.channels;
    const int64_t first = thread * Count % sampling.channels;
    if constexpr (Backward) {
        sampleBackward<Count>(sampling, row, first, AtomicAdd{});
    } else {
        sampleForward<Count>(sampling, row, first);
    }
}

template <int Count>
void launch(const Sampling& sampling, bool backward) {
    const int64_t threads = sampling.photos * sampling.queries * sampling.heads * sampling.channels / Count;
    const auto blocks = static_cast<unsigned>(threads / threadsABlock + 1);
    if (backward) {
        sampleKernel<Count, true><<<blocks, threadsABlock>>>(sampling, threads);
    } else {
        sampleKernel<Count, false><<<blocks, threadsABlock>>>(sampling, threads);
    }
}

} // namespace

void sampleOnCuda(const Sampling& sampling, bool backward) {
    (sampling.channels % 4 == 0 ? launch<4> : launch<1>)(sampling, backward);
    if (const cudaError_t error = cudaGetLastError(); error != cudaSuccess) {
        throw std::runtime_error(cudaGetErrorString(error));
    }
}

} // namespace chainlook::model
