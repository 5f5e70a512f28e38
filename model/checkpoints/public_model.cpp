#include "model/checkpoints/public_model.h"

#include "model/checkpoints/tensor_names.h"
#include "model/checkpoints/torch_file.h"
#include "model/file_header.h"

#include <format>

namespace chainlook::model {

namespace {

class Checkpoint {
public:
    Checkpoint(fs::path path, NamedTensors tensors)
        : m_path(std::move(path)), m_tensors(std::move(tensors)),
          m_naming(std::ranges::any_of(m_tensors, [](const auto& item) { return item.first.starts_with("model."); })
                       ? Naming::HuggingFace
                       : Naming::Original) {}

    [[nodiscard]] bool has(const std::string& ownName) const {
        return std::ranges::any_of(sourceOf(ownName, m_naming).names,
                                   [this](const std::string& name) { return m_tensors.contains(name); });
    }

    /// Of a tensor that is not joined with others.
    [[nodiscard]] int64_t size(const std::string& ownName, int64_t axis) const {
        const auto& [name, tensor] = find(sourceOf(ownName, m_naming));
        if (axis >= tensor.dim() || tensor.numel() == 0) {
            throw FileError(m_path, c10::str("tensor ", name, " has shape ", tensor.sizes()));
        }
        return tensor.size(axis);
    }

    /// One more than the highest number that makes a name which the checkpoint has.
    [[nodiscard]] int64_t count(const std::string& before, const std::string& after) const {
        int64_t number = 24;
        while (number > 1 && !has(std::format("{}{}{}", before, number - 1, after))) {
            --number;
        }
        return number;
    }

    void fill(const Module& module, const std::string& prefix) const {
        for (const auto& [ownName, tensor] : stateOf(module)) {
            if (tensor.numel() == 0) {
                continue;
            }
            const Source source = sourceOf(prefix + ownName, m_naming);
            const auto& [name, stored] = find(source);
            if (source.third < 0) {
                copyState({{name, stored}}, {{name, tensor}}, m_path);
                continue;
            }
            std::vector<int64_t> shape = tensor.sizes().vec();
            shape[0] *= 3;
            checkShape(name, stored, shape, m_path);
            copyState({{name, stored.chunk(3)[source.third]}}, {{name, tensor}}, m_path);
        }
    }

private:
    [[nodiscard]] const NamedTensors::value_type& find(const Source& source) const {
        for (const std::string& name : source.names) {
            if (const auto found = m_tensors.find(name); found != m_tensors.end()) {
                return *found;
            }
        }
        throw FileError(m_path, "tensor " + source.names.front() + " is missing");
    }

    fs::path m_path;
    NamedTensors m_tensors;
    Naming m_naming;
};

void readBertShape(const Checkpoint& file, PaperConfig& paper) {
    paper.bertLayers = file.count("bert.attention", ".out.bias");
    paper.vocabulary = file.size("bert.words", 0);
    paper.bertPositions = file.size("bert.positions", 0);
}

/// The published sizes are known, so that a checkpoint that lacks a whole layer is not taken for a smaller one. Any
/// other is read off its tensors.
Config configOf(const Checkpoint& file) {
    Config config = paperDescription().config;
    PaperConfig paper;
    paper.swinWidth = file.size("swin.patchNorm.weight", 0);
    if (const int64_t width = file.size("decoder.norm.weight", 0);
        width != config.width || (paper.swinWidth != 96 && paper.swinWidth != 128)) {
        config.width = width;
        config.heads =
            file.size("enhancer0.imageAttention.weights.bias", 0) / (PaperConfig::levels * DeformableAttention::points);
        config.enhancerLayers = file.count("enhancer", ".imageValue.bias");
        config.decoderLayers = file.count("decoder.layer", ".imageValue.bias");
        config.captionWidth = file.size("bert.words", 1);
        readBertShape(file, paper);
        for (size_t stage = 0; stage < paper.swinDepths.size(); ++stage) {
            paper.swinDepths[stage] = file.count(std::format("swin.stage{}block", stage), ".out.bias");
        }
        paper.swinHeads = file.size("swin.stage0block0.positionBias", 1);
        paper.window = (std::lround(std::sqrt(file.size("swin.stage0block0.positionBias", 0))) + 1) / 2;
        paper.feedForward = file.size("enhancer0.imageFeedForward.mlp.first.bias", 0);
        paper.queries = file.size("decoder.content", 0);
    } else if (paper.swinWidth == 96) {
        paper = {.swinWidth = 96, .swinDepths = {2, 2, 6, 2}, .swinHeads = 3, .window = 7};
    }
    const bool prompted = file.has("enhancer0.fusionPrompts") || file.has("enhancer0.textPrompts");
    config.prompts = prompted ? file.size("enhancer0.fusionPrompts", 0) : 0;
    paper.exemplars = prompted || file.has("exemplar.weight") || file.has("exemplar.bias");
    config.paper = paper;
    return config;
}

} // namespace

Model loadPublicModel(const fs::path& path) {
    const Checkpoint file(path, isTorchFile(path) ? readTorchFile(path) : readSafetensors(path).tensors);
    if (!file.has("swin.patchNorm.weight") && !file.has("decoder.norm.weight")) {
        throw FileError(path, "neither a Chainlook model nor a checkpoint of Grounding DINO, CountGD or CoLSR");
    }
    Model model{paperDescription()};
    model.description.config = configOf(file);
    model.description.origin =
        (path.filename() == "model.safetensors" ? fs::absolute(path).parent_path() : path).filename();
    try {
        checkConfig(model.description.config);
    } catch (const std::invalid_argument& error) {
        throw FileError(path, std::string("cannot use this checkpoint: ") + error.what());
    }
    const SkipInitialisation filledBelow;
    model.network = makeNetwork(model.description.config);
    file.fill(*model.network, "");
    return model;
}

Ptr<Bert> loadBert(const fs::path& path) {
    const Checkpoint file(path, readSafetensors(path).tensors);
    PaperConfig shape;
    readBertShape(file, shape);
    const SkipInitialisation filledBelow;
    auto bert = std::make_shared<Bert>(file.size("bert.words", 1), shape);
    file.fill(*bert, "bert.");
    bert->eval();
    return bert;
}

} // namespace chainlook::model
