#include "dataset/photos/clean_copy.h"

#include "dataset/photos/photo.h"

#include <algorithm>
#include <array>

namespace chainlook {
namespace {

/// Drops the segments that hold metadata, and whatever follows the picture. Empty if the file is laid out oddly.
std::string strippedJpeg(std::string_view bytes) {
    const auto byte = [&](size_t at) { return static_cast<uint8_t>(bytes[at]); };
    constexpr uint8_t startOfScan = 0xDA;
    std::string clean(bytes.substr(0, 2));
    for (size_t at = 2; at + 4 <= bytes.size() && byte(at) == 0xFF;) {
        const uint8_t marker = byte(at + 1);
        if (marker == startOfScan) {
            const size_t end = bytes.find("\xFF\xD9", at);
            return end == std::string_view::npos ? "" : clean.append(bytes.substr(at, end + 2 - at));
        }
        const std::string_view segment = bytes.substr(at, 2 + 256 * byte(at + 2) + byte(at + 3));
        // Of the application segments, JFIF, the colour profile and Adobe's say how to read the colours.
        if (marker <= 0xE0 || marker == 0xEE || segment.find("ICC_PROFILE") == 4) {
            clean += segment;
        }
        at += segment.size();
    }
    return {};
}

} // namespace

std::string cleanCopy(std::string bytes, const fs::path& source) {
    const std::string_view format = extensionByContent(bytes);
    if (format == ".jpg" && decodePreview(bytes, source, 1).orientation == 1) {
        if (std::string stripped = strippedJpeg(bytes); !stripped.empty()) {
            return stripped;
        }
    }
    // Byte 24 of a PNG is its depth, and byte 25 its kind of colour: 2 is plain RGB.
    const auto holds = [&](const char* chunk) { return bytes.find(chunk) != std::string::npos; };
    if (format == ".png" && bytes.size() > 25 && bytes[24] == 8 && bytes[25] == 2 &&
        std::ranges::none_of(std::array{"eXIf", "tEXt", "iTXt", "zTXt", "tRNS"}, holds)) {
        return bytes;
    }
    return encodePhoto(decodePhoto(bytes, source), format == ".jpg" || format == ".heic" ? ".jpg" : ".png", 97);
}

} // namespace chainlook
