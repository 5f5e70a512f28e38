#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace chainlook {

/// "1 photo", "2 photos".
inline std::string counted(int64_t number, const std::string& noun) {
    return std::to_string(number) + ' ' + noun + (number == 1 ? "" : "s");
}

inline std::string joined(const std::vector<std::string>& words, const std::string& separator = ", ") {
    std::string text;
    for (const std::string& word : words) {
        text += (text.empty() ? "" : separator) + word;
    }
    return text;
}

} // namespace chainlook
