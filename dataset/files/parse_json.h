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
        } else if (text.substr(i, 2) == "//" || text.substr(i, 2) == "/*") {
            i = std::min(text[i + 1] == '/' ? text.find_first_of("\r\n", i) : text.find("*/", i + 2), text.size() - 1);
            i += text[i] == '*' ? 1 : 0;
        } else if (text[i] == '"') {
            quoted = true;
        } else if (text[i] == ']' || text[i] == '}') {
            --depth;
        } else if ((text[i] == '[' || text[i] == '{') && ++depth > deepestNesting) {
            throw std::runtime_error("it is nested more than " + std::to_string(deepestNesting) + " levels deep");
        }
    }
    try {
        return nlohmann::json::parse(text, nullptr, true, /*ignore_comments=*/true);
    } catch (const nlohmann::json::exception& error) {
        // The library's message starts with its own name for the error, and may end with much of the file.
        const std::string_view message = error.what();
        throw std::runtime_error(
            "not valid UTF-8 JSON:" +
            std::string(message.substr(0, message.find("; last read")).substr(message.find(']') + 1, 200)));
    }
}

} // namespace chainlook
