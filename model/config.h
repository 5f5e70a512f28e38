#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <string>

namespace chainlook::model {

/// The shape of a network. The defaults are the `compact` preset.
struct Config {
    int64_t width = 64; ///< Of every token and query.
    int64_t heads = 4;
    int64_t enhancerLayers = 1;
    int64_t decoderLayers = 2;
    int64_t prompts = 16;       ///< CSL prompts in each of a layer's two sets.
    bool appendPrompts = false; ///< Whether they follow the tokens, and do not lead them.
    int64_t neighbours = 8;     ///< How many queries each one attends to, itself included.
    int64_t captionTokens = 8;
    int64_t captionWidth = 768;
};

/// Everything in a model file besides its tensors.
struct Description {
    Config config;
    std::string caption;
    double threshold = 0.5;
    double lookSide = 768;   ///< The photo's longer side, in pixels, in the first look.
    double lookWidth = 10.5; ///< Ring width, in pixels, at which the second look sees a row.
    bool turnLooks = true;   ///< Whether the second look may turn a row level. Elongated boxes do not survive that.
    bool secondLook = true;
    bool postProcess = true; ///< Whether duplicates are merged.
    std::string origin;
    std::string training = "{}"; ///< JSON: the data, settings and scores of the job that made the model.
};

/// Keys that a file lacks keep their defaults, which is how older files open.
void to_json(nlohmann::json& json, const Description& description);
void from_json(const nlohmann::json& json, Description& description);

} // namespace chainlook::model
