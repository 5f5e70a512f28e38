#pragma once

// The parts of LibTorch that Chainlook uses. This header is precompiled: include LibTorch through it alone.
#include <ATen/Parallel.h>
#include <torch/cuda.h>
#include <torch/nn/module.h>
#include <torch/nn/modules/batchnorm.h>
#include <torch/nn/modules/linear.h>
#include <torch/nn/modules/normalization.h>
#include <torch/types.h>
#include <torch/utils.h>

#include <nlohmann/json.hpp>

namespace chainlook::model {

using torch::Tensor;

/// Shapes in comments: B photos, H × W pixels or cells, D token width, T tokens, K queries, N targets.
template <typename Layer>
using Ptr = std::shared_ptr<Layer>;

/// A module that makes and registers a child in one step.
struct Module : torch::nn::Module {
    template <typename Layer, typename... Arguments>
    Ptr<Layer> add(const std::string& childName, Arguments&&... arguments) {
        return register_module(childName, std::make_shared<Layer>(std::forward<Arguments>(arguments)...));
    }
};

} // namespace chainlook::model
