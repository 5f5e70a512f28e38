#include "training/jobs/protocol.h"

#include "dataset/geometry/mark_json.h"

namespace chainlook {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Point, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AttentionLink, layer, from, to, weight)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HeatMap, columns, topLeft, bottomRight, values)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Explanation, candidates, firstLook, beforeMerging, attention, text, prompts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CountReply, id, error, width, height, milliseconds, proposal, model, threshold,
                                   explanation)

// A path is bytes, which need not be UTF-8, so it travels as numbers.
std::string encode(const CountRequest& request) {
    const std::string& path = request.photo.native();
    return jsonLine({{"id", request.id},
                     {"photo", std::vector<uint8_t>(path.begin(), path.end())},
                     {"exemplars", request.exemplars},
                     {"stroke", request.stroke},
                     {"explain", request.explain}});
}

CountRequest decodeRequest(std::string_view line) {
    const Json json = Json::parse(line);
    const std::vector<uint8_t> path = json.at("photo");
    return {json.at("id"), std::string(path.begin(), path.end()), json.at("exemplars").get<Marks>(),
            json.at("stroke").get<std::vector<Point>>(), json.value("explain", false)};
}

std::string encode(const CountReply& reply) {
    return jsonLine(reply);
}

CountReply decodeReply(std::string_view line) {
    return Json::parse(line);
}

} // namespace chainlook
