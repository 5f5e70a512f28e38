#pragma once

#include "dataset/files/files.h"
#include "model/config.h"

#include <nlohmann/json.hpp>

namespace chainlook::model {

/// What can be read of a model file without LibTorch.

constexpr uintmax_t largestModel = 4096 * megabyte;

/// The JSON that a safetensors file starts with.
struct FileHeader {
    nlohmann::json tensors;
    std::map<std::string, std::string> metadata;
    uint64_t dataStart = 0; ///< Where in the file the tensors' offsets count from.
};

/// Whether it starts as the archive that `torch.save` writes.
bool isTorchFile(const fs::path& path);
/// Whether it is a checkpoint of someone else's, and not a Chainlook model.
bool isPublicModel(const fs::path& path);
/// The path itself, or for a Hugging Face folder, its weights.
fs::path weightsAt(const fs::path& path);

FileHeader readHeader(const fs::path& path);

/// Refuses a file that is no Chainlook model, or that a newer version wrote.
Description readDescription(const fs::path& path);
std::map<std::string, std::string> metadataOf(const Description& description);

} // namespace chainlook::model
