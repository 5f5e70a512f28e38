#include "model/safetensors.h"

#include "model/file_header.h"

namespace chainlook::model {
namespace {

const std::map<std::string, torch::Dtype>& typesByName() {
    static const std::map<std::string, torch::Dtype> types{{"F32", torch::kFloat32},
                                                           {"F16", torch::kFloat16},
                                                           {"BF16", torch::kBFloat16},
                                                           {"I64", torch::kInt64},
                                                           {"U8", torch::kUInt8}};
    return types;
}

Tensor readTensor(const std::string& name, const nlohmann::json& entry, const Tensor& data) {
    const auto type = typesByName().find(entry.at("dtype"));
    if (type == typesByName().end()) {
        throw std::invalid_argument("tensor " + name + " has an unsupported type");
    }
    const std::vector<int64_t> shape = entry.at("shape");
    const uint64_t begin = entry.at("data_offsets").at(0);
    const uint64_t end = entry.at("data_offsets").at(1);
    // A meta tensor checks the shape, and gives its size without allocating it.
    if (begin > end || end > data.nbytes() ||
        torch::empty(shape, torch::dtype(type->second).device(torch::kMeta)).nbytes() != end - begin) {
        throw std::invalid_argument("tensor " + name + " is cut off or has the wrong size");
    }
    if (begin == end) {
        return torch::empty(shape, type->second);
    }
    const Tensor bytes = data.slice(0, static_cast<int64_t>(begin), static_cast<int64_t>(end));
    return (bytes.storage_offset() % static_cast<int64_t>(c10::elementSize(type->second)) == 0 ? bytes : bytes.clone())
        .view(type->second)
        .view(shape);
}

} // namespace

TensorFile readSafetensors(const fs::path& path) {
    const FileHeader header = readHeader(path);
    try {
        // Mapped, so that a large model is not in memory twice.
        const Tensor data = torch::from_file(path.native(), /*shared=*/false, static_cast<int64_t>(fs::file_size(path)),
                                             torch::dtype(torch::kUInt8))
                                .slice(0, static_cast<int64_t>(header.dataStart));
        TensorFile file{.metadata = header.metadata};
        for (const auto& [name, entry] : header.tensors.items()) {
            file.tensors[name] = readTensor(name, entry, data);
        }
        return file;
    } catch (const std::invalid_argument& error) {
        throw FileError(path, error.what());
    } catch (const std::exception&) {
        throw FileError(path, "the safetensors header is damaged");
    }
}

void writeSafetensors(const fs::path& path, const TensorFile& file) {
    nlohmann::json header{{"__metadata__", file.metadata}};
    std::string data;
    for (const auto& [name, tensor] : file.tensors) {
        const Tensor plain = tensor.detach().cpu().contiguous();
        const auto type =
            std::ranges::find_if(typesByName(), [&](const auto& known) { return known.second == plain.scalar_type(); });
        TORCH_CHECK(type != typesByName().end(), "tensor ", name, " has an unsupported type");
        header[name] = {{"dtype", type->first},
                        {"shape", plain.sizes().vec()},
                        {"data_offsets", {data.size(), data.size() + plain.nbytes()}}};
        data.append(static_cast<const char*>(plain.const_data_ptr()), plain.nbytes());
    }
    std::string text = header.dump();
    text.resize((text.size() + 7) / 8 * 8, ' ');
    const auto size = std::bit_cast<std::array<char, 8>>(static_cast<uint64_t>(text.size()));
    writeFile(path, data.insert(0, std::string(size.begin(), size.end()) + text));
}

} // namespace chainlook::model
