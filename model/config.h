#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace chainlook::model {

/// What the `paper` preset has besides. The defaults are CoLSR's, with Swin-B.
struct PaperConfig {
    static constexpr int64_t levels = 4;

    int64_t swinWidth = 128;
    std::vector<int64_t> swinDepths{2, 2, 18, 2};
    int64_t swinHeads = 4; ///< In the first stage. Each stage doubles them, and the width.
    int64_t window = 12;
    int64_t bertLayers = 12;
    int64_t vocabulary = 30522;
    int64_t bertPositions = 512;
    int64_t feedForward = 2048;
    int64_t queries = 900;
    bool exemplars = true; ///< False where the weights never learned them.
    /// "[CLS] circular scissor handle . [SEP]" in bert-base-uncased, so that the authors' weights need no vocabulary.
    std::vector<int64_t> captionIds{101, 8206, 16596, 24137, 2099, 5047, 1012, 102};
};

/// The shape of a network. The defaults are the `compact` preset.
struct Config {
    int64_t width = 64; ///< Of every token and query.
    int64_t heads = 4;
    int64_t enhancerLayers = 1;
    int64_t decoderLayers = 2;
    int64_t prompts = 16;       ///< CSL prompts in each of a layer's two sets.
    bool appendPrompts = false; ///< Whether they follow the tokens, and do not lead them.
    int64_t neighbours = 8;     ///< How many queries each one attends to, itself included.
    bool detail = false;        ///< Whether the pixels also bypass the pooling of the image encoder.
    int64_t captionTokens = 8;
    int64_t captionWidth = 768;
    std::optional<PaperConfig> paper;
};

/// Everything in a model file besides its tensors.
struct Description {
    Config config;
    std::string caption;
    double threshold = 0.5;
    double lookSide = 768;   ///< The photo's longer side, in pixels, in the first look; for `paper`, its shorter side.
    double lookWidth = 10.5; ///< Ring width, in pixels, at which the second look sees a row.
    bool turnLooks = true;   ///< Whether the second look may turn a row level. Elongated boxes do not survive that.
    bool secondLook = true;
    bool postProcess = true; ///< Whether duplicates are merged.
    std::string origin;
    std::string training = "{}"; ///< JSON: the data, settings and scores of the job that made the model.
};

/// The `paper` preset as the authors count with it.
Description paperDescription();

/// The scale that takes a photo's shorter side to `shortSide`, unless the longer would pass 1333 for 800.
double paperScale(double width, double height, double shortSide, double lookSide);

/// Throws if no network can have this shape.
void checkConfig(const Config& config);

/// Keys that a file lacks keep their defaults, which is how older files open.
void to_json(nlohmann::json& json, const Description& description);
void from_json(const nlohmann::json& json, Description& description);

} // namespace chainlook::model
