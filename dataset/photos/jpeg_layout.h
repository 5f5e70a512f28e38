#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace chainlook {

/// The parts of a JPEG file, as views into it.
struct JpegLayout {
    std::vector<std::string_view> segments; ///< Those before the picture, each with its marker and length.
    std::string_view picture;               ///< From the first scan to the end marker; empty if either is missing.

    explicit JpegLayout(std::string_view bytes) {
        const auto byte = [&](size_t at) { return static_cast<uint8_t>(bytes[at]); };
        for (size_t at = bytes.find('\xFF', 2); at < bytes.size() && at + 4 <= bytes.size();
             at = bytes.find('\xFF', at)) {
            if (byte(at + 1) == 0xDA) {
                const size_t end = bytes.find("\xFF\xD9", at);
                picture = bytes.substr(at, end == std::string_view::npos ? 0 : end + 2 - at);
                return;
            }
            const bool isPadding = byte(at + 1) == 0xFF;
            if (!isPadding) {
                segments.push_back(bytes.substr(at, 2 + 256 * byte(at + 2) + byte(at + 3)));
            }
            at += isPadding ? 1 : segments.back().size();
        }
    }
};

} // namespace chainlook
