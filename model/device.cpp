#include "model/device.h"

#include <ATen/autocast_mode.h>

namespace chainlook::model {

torch::Device deviceNamed(const std::string& name, int place) {
    if (name == "cpu") {
        return torch::kCPU;
    }
#ifdef CHAINLOOK_CUDA
    if (torch::cuda::is_available()) {
        return {torch::kCUDA, static_cast<torch::DeviceIndex>(place % torch::cuda::device_count())};
    }
    const std::string cause = "no NVIDIA GPU can be used here";
#else
    std::ignore = place;
    const std::string cause =
        "this build of Chainlook is for the CPU; on a machine with an NVIDIA GPU, ./run makes one for CUDA";
#endif
    if (name != "auto") {
        throw std::runtime_error("CUDA was asked for, but " + cause + ". Use the device cpu.");
    }
    return torch::kCPU;
}

torch::Dtype fastestType(torch::Device device) {
    return device.is_cuda() || __builtin_cpu_supports("avx512bf16") ? torch::kBFloat16 : torch::kFloat32;
}

MixedPrecision::MixedPrecision(torch::Device device, torch::Dtype type)
    : m_device(device.type()), m_wasOn(at::autocast::is_autocast_enabled(m_device)) {
    at::autocast::set_autocast_enabled(m_device, type != torch::kFloat32);
    if (type != torch::kFloat32) {
        at::autocast::set_autocast_dtype(m_device, type);
    }
}

MixedPrecision::~MixedPrecision() {
    at::autocast::set_autocast_enabled(m_device, m_wasOn);
    at::autocast::clear_cache();
}

} // namespace chainlook::model
