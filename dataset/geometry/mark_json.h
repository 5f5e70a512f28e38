#pragma once

#include "dataset/geometry/doubt.h"

#include <nlohmann/json.hpp>

namespace chainlook {

using Json = nlohmann::json;

// nlohmann::json finds these by name.
void to_json(Json& json, const Ring& ring);
void from_json(const Json& json, Ring& ring);
void to_json(Json& json, const Mark& mark);
void from_json(const Json& json, Mark& mark);
void to_json(Json& json, const Proposal& proposal);
void from_json(const Json& json, Proposal& proposal);

/// One line of JSON. Bytes that are not UTF-8, as a file name may hold, become U+FFFD.
std::string jsonLine(const Json& json);

} // namespace chainlook
