#pragma once

#include "model/network.h"
#include "model/safetensors.h"

namespace chainlook::model {

struct Model {
    Description description;
    Ptr<Network> network;
};

/// The parameters and buffers themselves, not copies.
NamedTensors stateOf(const Module& module);
/// As a file holds them: with LoRA adapters added into their weights.
NamedTensors mergedStateOf(const Network& network);
void checkShape(const std::string& name, const Tensor& tensor, at::IntArrayRef shape, const fs::path& source);

/// Fills each tensor of `into` from the one of the same name. One that is missing, misshapen or not finite is
/// named in the error, after `source`.
void copyState(const NamedTensors& from, const NamedTensors& into, const fs::path& source);

Model copyOf(const Model& model);
/// A copy in another shape. What `isNew` names, and what the model lacks, starts afresh; new prompts from the caption.
Model reshaped(const Model& model, const Config& config, const std::function<bool(std::string_view name)>& isNew);
/// A copy that counts `caption`. Its tokens come from the BERT in `bertFolder`; without one, the old tokens stay, and
/// training teaches them their new meaning.
Model withCaption(const Model& model, const std::string& caption, const fs::path& bertFolder);
/// A Chainlook model, a public checkpoint, or a folder with one.
Model loadModel(const fs::path& path);
/// The `compact` preset's convolution weights are stored in half precision.
void saveModel(const fs::path& path, const Model& model);

/// An untrained model that takes its caption, the caption's tokens and its image encoder from a seed file.
Model modelFromSeed(const fs::path& path);

} // namespace chainlook::model
