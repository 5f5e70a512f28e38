#pragma once

#include <nlohmann/json.hpp>

namespace chainlook {

constexpr int deepestNesting = 64;

/// For JSON from outside. Copying or printing a value recurses, so one nested without bound would overflow the stack.
inline nlohmann::json parseJson(std::string_view text) {
    int depth = 0;
    bool quoted = false;
    for (size_t i = 0; i < text.size(); ++i) {
        if (quoted) {
            quoted = text[i] != '"';
            i += text[i] == '\\' ? 1 : 0;
        } else if (text[i] == '"') {
            quoted = true;
        } else if (text[i] == ']' || text[i] == '}') {
            --depth;
        } else if ((text[i] == '[' || text[i] == '{') && ++depth > deepestNesting) {
            throw std::invalid_argument("it is nested more than " + std::to_string(deepestNesting) + " levels deep");
        }
    }
    return nlohmann::json::parse(text);
}

} // namespace chainlook
