#pragma once

#include "model/safetensors.h"

namespace chainlook::model {

/// The tensors of a file that `torch.save` wrote: those of its `model` entry if it has one, without any `module.`
/// before their names. No code of the file's runs.
NamedTensors readTorchFile(const fs::path& path);

} // namespace chainlook::model
