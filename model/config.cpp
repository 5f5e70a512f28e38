#include "model/config.h"

#include <nlohmann/json.hpp>

namespace chainlook::model {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Config, width, heads, enhancerLayers, decoderLayers, prompts,
                                                appendPrompts, neighbours, captionTokens, captionWidth)

void to_json(nlohmann::json& json, const Description& description) {
    json = {{"preset", "compact"},
            {"config", description.config},
            {"caption", description.caption},
            {"threshold", description.threshold},
            {"lookSide", description.lookSide},
            {"lookWidth", description.lookWidth},
            {"turnLooks", description.turnLooks},
            {"secondLook", description.secondLook},
            {"postProcess", description.postProcess},
            {"origin", description.origin},
            {"training", nlohmann::json::parse(description.training)}};
}

void from_json(const nlohmann::json& json, Description& description) {
    description = {.config = json.at("config"),
                   .caption = json.at("caption"),
                   .threshold = json.at("threshold"),
                   .lookSide = json.value("lookSide", Description{}.lookSide),
                   .lookWidth = json.at("lookWidth"),
                   .turnLooks = json.at("turnLooks"),
                   .secondLook = json.value("secondLook", true),
                   .postProcess = json.value("postProcess", true),
                   .origin = json.at("origin"),
                   .training = json.value("training", nlohmann::json::object()).dump()};
    const Config& c = description.config;
    const auto within = [](auto value, double low, double high) {
        return static_cast<double>(value) >= low && static_cast<double>(value) <= high;
    };
    if (json.at("preset") != "compact" || !within(c.width, 8, 1024) || !within(c.heads, 1, 32) ||
        c.width % (2 * c.heads) != 0 || !within(c.enhancerLayers, 1, 12) || !within(c.decoderLayers, 1, 12) ||
        !within(c.prompts, 0, 1024) || !within(c.neighbours, 1, 64) || !within(c.captionTokens, 4, 256) ||
        !within(c.captionWidth, 1, 4096) || !within(description.threshold, 0, 1) ||
        !within(description.lookSide, 32, 4096) || !within(description.lookWidth, 2, 64)) {
        throw std::invalid_argument("its configuration is out of range");
    }
}

} // namespace chainlook::model
