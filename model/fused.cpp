#include "model/fused.h"

#include <ATen/core/dispatch/Dispatcher.h>

namespace chainlook::model {

namespace {

Tensor call(const char* name, const char* overload, torch::jit::Stack stack) {
    c10::Dispatcher::singleton().findSchemaOrThrow(name, overload).callBoxed(stack);
    return stack.front().toTensor();
}

const char* nameOf(Activation activation) {
    return std::array{"none", "relu", "gelu"}.at(static_cast<size_t>(activation));
}

c10::IValue both(int64_t value) {
    return std::vector{value, value};
}

using Scalars = c10::List<std::optional<at::Scalar>>;

} // namespace

bool canFuse(const Tensor& x) {
    return c10::InferenceMode::is_enabled() && x.is_cpu() && at::hasMKLDNN();
}

Tensor fusedLinear(const Tensor& x, const Tensor& weight, const Tensor& bias, Activation activation) {
    return call("mkldnn::_linear_pointwise", "",
                {x, weight, bias.defined() ? c10::IValue(bias) : c10::IValue(), nameOf(activation), Scalars(), "none"});
}

Tensor packedForConvolution(const Tensor& weight, int64_t stride) {
    return call(
        "mkldnn::_reorder_convolution_weight", "",
        {weight, both(weight.size(2) / 2), both(stride), both(1), 1, std::vector<int64_t>{1, weight.size(1), 64, 64}});
}

Tensor fusedConvolution(const Tensor& x, const Tensor& weight, const Tensor& bias, int64_t stride,
                        Activation activation, const Tensor& addend) {
    const c10::IValue padding = both(weight.size(2) / 2);
    if (addend.defined()) {
        return call(
            "mkldnn::_convolution_pointwise_", "binary",
            {addend, x, weight, bias, padding, both(stride), both(1), 1, "add", {}, nameOf(activation), Scalars(), {}});
    }
    return call("mkldnn::_convolution_pointwise", "",
                {x, weight, bias, padding, both(stride), both(1), 1, nameOf(activation), Scalars(), {}});
}

} // namespace chainlook::model
