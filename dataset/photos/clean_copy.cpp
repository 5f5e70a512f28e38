#include "dataset/photos/clean_copy.h"

#include "dataset/photos/jpeg_layout.h"
#include "dataset/photos/photo.h"

#include <algorithm>
#include <array>

namespace chainlook {
namespace {

/// Drops the segments that hold metadata, and whatever follows the picture.
std::string strippedJpeg(std::string_view bytes) {
    const JpegLayout layout(bytes);
    std::string clean(bytes.substr(0, 2));
    for (const std::string_view segment : layout.segments) {
        // Of the application segments, JFIF, the colour profile and Adobe's say how to read the colours.
        if (const auto marker = static_cast<uint8_t>(segment[1]);
            marker <= 0xE0 || marker == 0xEE || segment.find("ICC_PROFILE") == 4) {
            clean += segment;
        }
    }
    return clean.append(layout.picture);
}

} // namespace

std::string cleanCopy(std::string bytes, const fs::path& source) {
    const std::string_view format = extensionByContent(bytes);
    if (format == ".jpg" && decodePreview(bytes, source, 1).orientation == 1) {
        return strippedJpeg(bytes);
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
