#include "model/file_header.h"

#include "dataset/files/parse_json.h"

namespace chainlook::model {
namespace {

constexpr int formatVersion = 3;
constexpr uint64_t largestHeader = 16 * megabyte;

} // namespace

FileHeader readHeader(const fs::path& path) {
    uint64_t size = 0;
    const std::string prefix = readFileStart(path, sizeof size);
    prefix.copy(reinterpret_cast<char*>(&size), sizeof size);
    if (size == 0 || size > largestHeader || size + sizeof size > fs::file_size(path)) {
        throw FileError(path, "not a safetensors file");
    }
    try {
        FileHeader header{.tensors = parseJson(readFileStart(path, size + sizeof size).substr(sizeof size)),
                          .dataStart = size + sizeof size};
        header.metadata = header.tensors.value("__metadata__", header.metadata);
        header.tensors.erase("__metadata__");
        return header;
    } catch (const std::exception&) {
        throw FileError(path, "the safetensors header is damaged");
    }
}

bool isTorchFile(const fs::path& path) {
    return readFileStart(path, 4) == "PK\3\4";
}

bool isPublicModel(const fs::path& path) {
    return isTorchFile(path) || !readHeader(path).metadata.contains("chainlook");
}

fs::path weightsAt(const fs::path& path) {
    return fs::is_directory(path) ? path / "model.safetensors" : path;
}

Description readDescription(const fs::path& path) {
    const FileHeader header = readHeader(path);
    const auto entry = header.metadata.find("chainlook");
    if (entry == header.metadata.end()) {
        throw FileError(path, "not a Chainlook model");
    }
    try {
        const nlohmann::json json = parseJson(entry->second);
        if (json.at("version") > formatVersion) {
            throw std::invalid_argument("it was made by a newer version of Chainlook");
        }
        return json;
    } catch (const std::exception& error) {
        throw FileError(path, std::string("cannot use this model: ") + error.what());
    }
}

std::map<std::string, std::string> metadataOf(const Description& description) {
    nlohmann::json json = description;
    json["version"] = formatVersion;
    return {{"chainlook", json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)}};
}

} // namespace chainlook::model
