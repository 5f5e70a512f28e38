#include "model/config.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace chainlook::model {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Config, width, heads, enhancerLayers, decoderLayers, prompts,
                                                appendPrompts, neighbours, detail, captionTokens, captionWidth)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PaperConfig, swinWidth, swinDepths, swinHeads, window, bertLayers, vocabulary,
                                   bertPositions, feedForward, queries, exemplars, captionIds)

namespace {

template <typename Number>
bool within(Number value, double low, double high) {
    return static_cast<double>(value) >= low && static_cast<double>(value) <= high;
}

bool isSound(const PaperConfig& p, const Config& c) {
    return c.width % 32 == 0 && c.heads % 2 == 0 && c.captionWidth % 64 == 0 && c.captionWidth <= 1024 &&
           within(p.swinWidth, 4, 192) && within(p.swinHeads, 1, 16) && p.swinWidth % p.swinHeads == 0 &&
           p.swinDepths.size() == 4 &&
           std::ranges::all_of(p.swinDepths, [](int64_t depth) { return within(depth, 1, 24); }) &&
           within(p.window, 2, 24) && within(p.bertLayers, 1, 24) && within(p.vocabulary, 4, 200'000) &&
           within(p.bertPositions, 256, 4096) && within(p.feedForward, 8, 8192) && p.feedForward % (2 * c.heads) == 0 &&
           within(p.queries, 1, 10'000) && std::ssize(p.captionIds) == c.captionTokens &&
           std::ranges::all_of(p.captionIds, [&](int64_t id) { return id >= 0 && id < p.vocabulary; });
}

} // namespace

Description paperDescription() {
    return {
        .config =
            {.width = 256, .heads = 8, .enhancerLayers = 6, .decoderLayers = 6, .prompts = 64, .paper = PaperConfig{}},
        .caption = "circular scissor handle",
        .threshold = 0.26,
        .lookSide = 800,
        .turnLooks = false,
        .secondLook = false,
        .postProcess = false};
}

double paperScale(double width, double height, double shortSide, double lookSide) {
    return std::min(shortSide / std::min(width, height), lookSide * 1333 / 800 / std::max(width, height));
}

void checkConfig(const Config& c) {
    if (!within(c.width, 8, 1024) || !within(c.heads, 1, 32) || c.width % (2 * c.heads) != 0 ||
        !within(c.enhancerLayers, 1, 12) || !within(c.decoderLayers, 1, 12) || !within(c.prompts, 0, 1024) ||
        !within(c.neighbours, 1, 64) || !within(c.captionTokens, 4, 256) || !within(c.captionWidth, 1, 4096) ||
        (c.paper && !isSound(*c.paper, c))) {
        throw std::invalid_argument("its configuration is out of range");
    }
}

void to_json(nlohmann::json& json, const Description& description) {
    json = {{"preset", description.config.paper ? "paper" : "compact"},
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
    if (description.config.paper) {
        json["paper"] = *description.config.paper;
    }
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
    if (json.at("preset") != "compact") {
        description.config.paper = json.at("paper").get<PaperConfig>();
    }
    checkConfig(description.config);
    if (!within(description.threshold, 0, 1) || !within(description.lookSide, 32, 4096) ||
        !within(description.lookWidth, 2, 64)) {
        throw std::invalid_argument("its way of counting is out of range");
    }
}

} // namespace chainlook::model
