#include "dataset/formats/parsing.h"

#include <charconv>
#include <format>

namespace chainlook {
namespace {

constexpr double largestCoordinate = 1e7;

std::optional<double> parsed(std::string_view text) {
    std::string digits = trimmed(text);
    if (digits.starts_with('+')) {
        digits.erase(0, 1);
    }
    double value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return error == std::errc() && end == digits.data() + digits.size() && std::isfinite(value) ? std::optional(value)
                                                                                                : std::nullopt;
}

} // namespace

std::string trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n\x1a";
    const size_t first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? ""
                                           : std::string(text.substr(first, text.find_last_not_of(blanks) - first + 1));
}

std::vector<std::string> readLines(const fs::path& file, bool keepIndents) {
    const std::string bytes = readFile(file);
    if (bytes.find('\0') != std::string::npos) {
        throw std::runtime_error("not UTF-8 text; save it as UTF-8");
    }
    std::string_view rest = bytes;
    if (rest.starts_with("\xEF\xBB\xBF")) {
        rest.remove_prefix(3);
    }
    std::vector<std::string> lines;
    while (!rest.empty()) {
        const size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
        lines.push_back(keepIndents ? std::string(rest.substr(0, end)) : trimmed(rest.substr(0, end)));
        rest.remove_prefix(std::min(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1), rest.size()));
    }
    return lines;
}

double toNumber(std::string_view text) {
    if (const std::optional<double> value = parsed(text)) {
        return *value;
    }
    throw std::runtime_error(std::format("\"{}\" is not a finite number", text.substr(0, 40)));
}

double toNumber(const Json& value) {
    if (value.is_number()) {
        return value;
    }
    if (!value.is_string()) {
        throw std::runtime_error(std::format("a number is expected, not {}", value.type_name()));
    }
    return toNumber(std::string_view(value.get_ref<const std::string&>()));
}

std::string toKey(const Json& value) {
    if (value.is_null()) {
        return {};
    }
    if (value.is_string()) {
        return trimmed(value.get_ref<const std::string&>());
    }
    return value.is_number_integer() ? value.dump() : std::format("{:.17g}", toNumber(value));
}

double declaredSide(const Json& object, const char* key) {
    const auto value = object.find(key);
    return value != object.end() && (value->is_number() || value->is_string()) ? declaredSide(toKey(*value)) : 0;
}

double declaredSide(std::string_view text) {
    return std::max(parsed(text).value_or(0), 0.0);
}

const Json& member(const Json& object, const char* key) {
    const auto value = object.find(key);
    if (value == object.end()) {
        throw std::runtime_error(std::format("\"{}\" is missing", key));
    }
    return *value;
}

const Json& optionalMember(const Json& object, const char* key) {
    static const Json nothing;
    const auto value = object.find(key);
    return value == object.end() ? nothing : *value;
}

const Json& listAt(const Json& object, const char* key) {
    const Json& list = member(object, key);
    if (!list.is_array() && !list.is_null()) {
        throw std::runtime_error(std::format("\"{}\" is not a list", key));
    }
    return list;
}

std::vector<double> numbersIn(const Json& list) {
    std::vector<double> numbers;
    // Iterating over a single value visits that value.
    for (const Json& entry : list) {
        if (entry.is_null()) {
            throw std::runtime_error("a coordinate is null");
        }
        for (const Json& value : entry) {
            numbers.push_back(toNumber(value));
        }
    }
    return numbers;
}

Mark boundsOf(const std::vector<double>& coordinates) {
    if (coordinates.empty() || coordinates.size() % 2 != 0) {
        throw std::runtime_error("the coordinates are not pairs of x and y");
    }
    Point low{coordinates[0], coordinates[1]};
    Point high = low;
    for (size_t i = 0; i < coordinates.size(); i += 2) {
        low = {std::min(low.x, coordinates[i]), std::min(low.y, coordinates[i + 1])};
        high = {std::max(high.x, coordinates[i]), std::max(high.y, coordinates[i + 1])};
    }
    if (std::max({-low.x, -low.y, high.x, high.y}) > largestCoordinate) {
        throw std::runtime_error("a coordinate is far outside any photo");
    }
    return {.centre = midpoint(low, high), .w = high.x - low.x, .h = high.y - low.y};
}

std::array<double, 4> cornersOf(const Mark& mark) {
    return {mark.centre.x - mark.w / 2, mark.centre.y - mark.h / 2, mark.centre.x + mark.w / 2,
            mark.centre.y + mark.h / 2};
}

} // namespace chainlook
