#include "model/model_file.h"

#include "model/file_header.h"

namespace chainlook::model {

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

NamedTensors mergedStateOf(const Network& network) {
    const torch::NoGradGuard noGrad;
    NamedTensors state = stateOf(network);
    std::erase_if(state, [](const auto& item) { return isAdapter(item.first); });
    for (const auto& item : network.named_modules("", /*include_self=*/false)) {
        if (const auto* linear = dynamic_cast<const Linear*>(item->get())) {
            state[item.key() + ".weight"] = linear->adaptedWeight();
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
    copyState(mergedStateOf(*model.network), stateOf(*copy.network), "the model");
    return copy;
}

Model withPrompts(const Model& model, int64_t count) {
    Model changed{model.description};
    changed.description.config.prompts = count;
    changed.network = std::make_shared<Network>(changed.description.config);
    NamedTensors kept = stateOf(*changed.network);
    std::erase_if(kept, [](const auto& item) { return isPrompt(item.first); });
    copyState(mergedStateOf(*model.network), kept, "the model");
    changed.network->initialisePrompts();
    return changed;
}

Model loadModel(const fs::path& path) {
    Model model{readDescription(path)};
    model.network = std::make_shared<Network>(model.description.config);
    copyState(readSafetensors(path).tensors, stateOf(*model.network), path);
    return model;
}

void saveModel(const fs::path& path, const Model& model) {
    TensorFile file{mergedStateOf(*model.network), metadataOf(model.description)};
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
