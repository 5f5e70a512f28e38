#include "dataset/geometry/mark_json.h"

#include "dataset/geometry/chain_edits.h"
#include "dataset/geometry/linking.h"

namespace chainlook {

NLOHMANN_JSON_SERIALIZE_ENUM(Doubt::Kind, {{Doubt::Kind::Weak, "weak"},
                                           {Doubt::Kind::Missed, "missed"},
                                           {Doubt::Kind::Disagreement, "disagreement"},
                                           {Doubt::Kind::Gap, "gap"},
                                           {Doubt::Kind::Double, "double"},
                                           {Doubt::Kind::Edge, "edge"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Warning, {{Warning::Blurred, "blurred"},
                                       {Warning::Dark, "dark"},
                                       {Warning::Distant, "distant"},
                                       {Warning::Crowded, "crowded"}})

void to_json(Json& json, const Ring& ring) {
    json = {{"angle", ring.angle}, {"width", ring.width}};
    if (ring.flat()) {
        json["reach"] = {ring.reach.x, ring.reach.y};
    }
}

void from_json(const Json& json, Ring& ring) {
    ring = {.angle = json.at("angle"), .width = json.at("width")};
    if (const auto reach = json.find("reach"); reach != json.end()) {
        ring.reach = {reach->at(0), reach->at(1)};
    }
}

void to_json(Json& json, const Mark& mark) {
    json = {{"x", mark.centre.x}, {"y", mark.centre.y}, {"w", mark.w}, {"h", mark.h}, {"score", mark.score}};
    if (mark.ring) {
        json["ring"] = *mark.ring;
    }
}

void from_json(const Json& json, Mark& mark) {
    mark = {.centre = {json.at("x"), json.at("y")}, .w = json.at("w"), .h = json.at("h"), .score = json.at("score")};
    if (const auto ring = json.find("ring"); ring != json.end()) {
        mark.ring = ring->get<Ring>();
    }
}

void to_json(Json& json, const Proposal& proposal) {
    json = {{"chains", proposal.chains}, {"doubts", Json::array()}, {"warnings", proposal.warnings}};
    for (const Doubt& doubt : proposal.doubts) {
        const std::optional<MarkPlace> place = nearestMark(proposal.chains, doubt.at, longestLink * doubt.size);
        json["doubts"].push_back({{"kind", doubt.kind},
                                  {"x", doubt.at.x},
                                  {"y", doubt.at.y},
                                  {"size", doubt.size},
                                  {"chain", place ? Json(place->chain) : Json()}});
    }
}

void from_json(const Json& json, Proposal& proposal) {
    proposal = {.chains = json.at("chains").get<Chains>(), .warnings = json.at("warnings").get<std::vector<Warning>>()};
    for (const Json& doubt : json.at("doubts")) {
        proposal.doubts.push_back({doubt.at("kind"), {doubt.at("x"), doubt.at("y")}, doubt.at("size")});
    }
}

std::string jsonLine(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace chainlook
