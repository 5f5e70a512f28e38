#pragma once

#include "model/torch.h"

namespace chainlook::model {

/// Operators of oneDNN that do a product and what follows it in one pass over memory. They have no gradients.

enum class Activation : uint8_t { None, Relu, Gelu };

/// Whether they may be used on `x`.
bool canFuse(const Tensor& x);

/// It also uses the widest instructions of every make of processor, which MKL does not.
Tensor fusedLinear(const Tensor& x, const Tensor& weight, const Tensor& bias, Activation activation);

/// In the layout that `fusedConvolution` would else make on every call.
Tensor packedForConvolution(const Tensor& weight, int64_t stride);
/// Padded to keep the size. `addend`, if defined, is added before the activation, and may be overwritten.
Tensor fusedConvolution(const Tensor& x, const Tensor& weight, const Tensor& bias, int64_t stride,
                        Activation activation, const Tensor& addend);

} // namespace chainlook::model
