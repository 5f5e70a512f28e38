#include "model/model_file.h"

#include "model/checkpoints/public_model.h"
#include "model/file_header.h"
#include "model/word_piece.h"

namespace chainlook::model {

NamedTensors stateOf(const Module& module) {
    NamedTensors state;
    for (const auto& group : {module.named_parameters(), module.named_buffers()}) {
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

void checkShape(const std::string& name, const Tensor& tensor, at::IntArrayRef shape, const fs::path& source) {
    if (tensor.sizes() != shape) {
        throw FileError(source, c10::str("tensor ", name, " has shape ", tensor.sizes(), ", not ", shape));
    }
}

void copyState(const NamedTensors& from, const NamedTensors& into, const fs::path& source) {
    const torch::NoGradGuard noGrad;
    for (const auto& [name, tensor] : into) {
        const auto found = from.find(name);
        if (found == from.end()) {
            throw FileError(source, "tensor " + name + " is missing");
        }
        checkShape(name, found->second, tensor.sizes(), source);
        tensor.copy_(found->second);
        if (!std::isfinite(tensor.sum().item<double>())) {
            throw FileError(source, "tensor " + name + " holds values that are not finite");
        }
    }
}

Model copyOf(const Model& model) {
    const SkipInitialisation filledBelow;
    Model copy{model.description, makeNetwork(model.description.config)};
    copyState(mergedStateOf(*model.network), stateOf(*copy.network), "the model");
    return copy;
}

Model reshaped(const Model& model, const Config& config, const std::function<bool(std::string_view)>& isNew) {
    Model changed{model.description, makeNetwork(config)};
    changed.description.config = config;
    const NamedTensors old = mergedStateOf(*model.network);
    NamedTensors kept = stateOf(*changed.network);
    std::erase_if(kept, [&](const auto& item) { return isNew(item.first) || !old.contains(item.first); });
    copyState(old, kept, "the model");
    if (isNew("textPrompts")) {
        changed.network->eval();
        changed.network->initialisePrompts();
    }
    return changed;
}

Model withCaption(const Model& model, const std::string& caption, const fs::path& bertFolder) {
    Model changed = model;
    if (caption != model.description.caption && fs::exists(weightsAt(bertFolder))) {
        const std::vector<int64_t> ids = WordPiece(bertFolder / "vocab.txt").encodeCaption(caption);
        Config config = model.description.config;
        config.captionTokens = std::ssize(ids);
        if (config.paper) {
            config.paper->captionIds = ids;
        }
        checkConfig(config);
        changed = reshaped(model, config, [](std::string_view name) { return name == "tokens.caption"; });
        if (const torch::NoGradGuard noGrad; !config.paper) {
            copyState({{"caption", loadBert(weightsAt(bertFolder))->forward(ids)}},
                      {{"caption", stateOf(*changed.network).at("tokens.caption")}}, bertFolder);
        }
    }
    changed.description.caption = caption;
    return changed;
}

Model loadModel(const fs::path& path) {
    const fs::path file = weightsAt(path);
    if (isPublicModel(file)) {
        return loadPublicModel(file);
    }
    const SkipInitialisation filledBelow;
    Model model{readDescription(file)};
    model.network = makeNetwork(model.description.config);
    copyState(readSafetensors(file).tensors, stateOf(*model.network), file);
    return model;
}

void saveModel(const fs::path& path, const Model& model) {
    TensorFile file{mergedStateOf(*model.network), metadataOf(model.description)};
    for (auto& [name, tensor] : file.tensors) {
        if (tensor.dim() == 4 && !model.description.config.paper) {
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
    Model model{
        {.config = {.detail = true, .captionTokens = tokens->second.size(0)}, .caption = file.metadata.at("caption")}};
    model.network = makeNetwork(model.description.config);
    NamedTensors seeded = stateOf(*model.network);
    std::erase_if(seeded, [](const auto& item) {
        return !item.first.starts_with("encoder.stem") && !item.first.starts_with("encoder.block") &&
               item.first != "tokens.caption";
    });
    copyState(file.tensors, seeded, path);
    model.network->initialisePrompts();
    return model;
}

} // namespace chainlook::model
