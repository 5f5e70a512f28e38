#pragma once

#include "dataset/files/files.h"
#include "model/torch.h"

#include <map>

namespace chainlook::model {

using NamedTensors = std::map<std::string, Tensor>;

struct TensorFile {
    NamedTensors tensors;
    std::map<std::string, std::string> metadata;
};

TensorFile readSafetensors(const fs::path& path);
void writeSafetensors(const fs::path& path, const TensorFile& file);

} // namespace chainlook::model
