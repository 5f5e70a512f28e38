#include "model/model_file.h"

namespace chainlook::model {
namespace {

constexpr int formatVersion = 1;

Description readDescription(const TensorFile& file, const fs::path& path) {
    const auto entry = file.metadata.find("chainlook");
    if (entry == file.metadata.end()) {
        throw FileError(path, "not a Chainlook model");
    }
    try {
        const nlohmann::json json = nlohmann::json::parse(entry->second);
        if (json.at("version") > formatVersion) {
            throw std::invalid_argument("it was made by a newer version of Chainlook");
        }
        return json;
    } catch (const std::exception& error) {
        throw FileError(path, std::string("cannot use this model: ") + error.what());
    }
}

} // namespace

NamedTensors stateOf(const Network& network) {
    NamedTensors state;
    for (const auto& group : {network.named_parameters(), network.named_buffers()}) {
        for (const auto& item : group) {
            if (item.value().is_floating_point()) {
                state[item.key()] = item.value();
            }
        }
    }
    return state;
}

void copyState(const NamedTensors& from, const NamedTensors& into, const fs::path& source) {
    const torch::NoGradGuard noGrad;
    for (const auto& [name, tensor] : into) {
        const auto found = from.find(name);
        if (found == from.end()) {
            throw FileError(source, "tensor " + name + " is missing");
        }
        if (found->second.sizes() != tensor.sizes()) {
            throw FileError(source,
                            c10::str("tensor ", name, " has shape ", found->second.sizes(), ", not ", tensor.sizes()));
        }
        tensor.copy_(found->second);
        if (!std::isfinite(tensor.sum().item<double>())) {
            throw FileError(source, "tensor " + name + " holds values that are not finite");
        }
    }
}

Model copyOf(const Model& model) {
    Model copy{model.description, std::make_shared<Network>(model.description.config)};
    copyState(stateOf(*model.network), stateOf(*copy.network), "the model");
    return copy;
}

Model loadModel(const fs::path& path) {
    const TensorFile file = readSafetensors(path);
    Model model{readDescription(file, path)};
    model.network = std::make_shared<Network>(model.description.config);
    copyState(file.tensors, stateOf(*model.network), path);
    return model;
}

void saveModel(const fs::path& path, const Model& model) {
    nlohmann::json description = model.description;
    description["version"] = formatVersion;
    TensorFile file{stateOf(*model.network), {{"chainlook", description.dump()}}};
    for (auto& [name, tensor] : file.tensors) {
        if (tensor.dim() == 4) {
            tensor = tensor.to(torch::kFloat16);
        }
    }
    writeSafetensors(path, file);
}

Model modelFromSeed(const fs::path& path) {
    const TensorFile file = readSafetensors(path);
    const auto tokens = file.tensors.find("tokens.caption");
    if (tokens == file.tensors.end() || !file.metadata.contains("caption")) {
        throw FileError(path, "not a seed file: it has no caption");
    }
    Model model{{.config = {.captionTokens = tokens->second.size(0)}, .caption = file.metadata.at("caption")}};
    model.network = std::make_shared<Network>(model.description.config);
    NamedTensors seeded = stateOf(*model.network);
    std::erase_if(
        seeded, [](const auto& item) { return !item.first.starts_with("encoder.") && item.first != "tokens.caption"; });
    copyState(file.tensors, seeded, path);
    model.network->initialisePrompts();
    return model;
}

} // namespace chainlook::model
