#pragma once

#include <string>
#include <string_view>

namespace chainlook {

/// Quoted, and led by an apostrophe where a spreadsheet would take it for a formula.
inline std::string textCell(std::string_view text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
    for (const char c : text) {
        cell.append(c == '"' ? 2 : 1, c);
    }
    return cell + '"';
}

} // namespace chainlook
