#pragma once

#include "model/torch.h"

namespace chainlook::model {

/// "cpu", "cuda", or "auto" for a GPU if there is one. A device that is not there is refused. Processes that share a
/// machine take its GPUs in turn, by their `place` on it.
torch::Device deviceNamed(const std::string& name, int place = 0);

/// bfloat16 where the processor has instructions for it, which doubles the speed; else float32.
torch::Dtype fastestType(torch::Device device);

/// While one exists, this thread computes products and convolutions in `type`.
class MixedPrecision {
public:
    MixedPrecision(torch::Device device, torch::Dtype type);
    ~MixedPrecision();
    MixedPrecision(const MixedPrecision&) = delete;
    MixedPrecision& operator=(const MixedPrecision&) = delete;

private:
    torch::DeviceType m_device;
    bool m_wasOn;
};

} // namespace chainlook::model
