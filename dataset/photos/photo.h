#pragma once

#include "dataset/files/files.h"

#include <opencv2/core.hpp>

namespace chainlook {

constexpr uintmax_t maxPhotoBytes = 512 * megabyte;
constexpr int64_t maxPhotoPixels = 250'000'000;

/// The one decoder: 8-bit BGR, upright, with 16-bit values scaled and transparency flattened onto white.
/// The format is told from the content. Errors name `source`.
cv::Mat decodePhoto(std::string_view bytes, const fs::path& source);
cv::Mat loadPhoto(const fs::path& path);

struct Preview {
    cv::Mat pixels;
    cv::Size size;       ///< Of the whole upright photo.
    int orientation = 1; ///< The EXIF orientation that was undone.
};

/// As `decodePhoto`, but where the format makes that quicker the pixels are shrunk, though not below `side`.
Preview decodePreview(std::string_view bytes, const fs::path& source, int side);

/// The usual extension of the format that `bytes` start like, or nothing if that is no photo's.
std::string_view extensionByContent(std::string_view bytes);

/// Pixels alone, with no metadata, in the format that `extension` names.
std::string encodePhoto(const cv::Mat& photo, const std::string& extension, int jpegQuality = 95);
void savePhoto(const fs::path& path, const cv::Mat& photo);

/// A high-dynamic-range panorama as linear BGR floats.
cv::Mat loadPanorama(const fs::path& path);

/// Shrunk, if need be, so that the longer side is at most `side`.
cv::Mat fitWithin(const cv::Mat& photo, int side);

/// SHA-256 in hexadecimal.
std::string contentHash(std::string_view bytes);
/// The same for a file of any size.
std::string fileHash(const fs::path& path);

} // namespace chainlook
