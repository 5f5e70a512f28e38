#pragma once

#include "model/network.h"
#include "model/safetensors.h"

namespace chainlook::model {

struct Model {
    Description description;
    Ptr<Network> network;
};

/// The parameters and buffers themselves, not copies.
NamedTensors stateOf(const Network& network);
/// As a file holds them: with LoRA adapters added into their weights.
NamedTensors mergedStateOf(const Network& network);
/// Fills each tensor of `into` from the one of the same name. One that is missing, misshapen or not finite is
/// named in the error, after `source`.
void copyState(const NamedTensors& from, const NamedTensors& into, const fs::path& source);

Model copyOf(const Model& model);
/// A copy with `count` new prompts in each set, initialised from the caption.
Model withPrompts(const Model& model, int64_t count);
Model loadModel(const fs::path& path);
/// Convolution weights are stored in half precision.
void saveModel(const fs::path& path, const Model& model);

/// An untrained model that takes its caption, the caption's tokens and its image encoder from a seed file.
Model modelFromSeed(const fs::path& path);

} // namespace chainlook::model
