#pragma once

#include "dataset/files/files.h"

#include <span>
#include <vector>

namespace chainlook {

/// In lower case, with the dot.
std::span<const std::string_view> photoExtensions();
bool hasPhotoExtension(const fs::path& path);

/// The files in and below a folder, sorted by path, without hidden files and folders.
std::vector<fs::path> listFiles(const fs::path& folder);
std::vector<fs::path> listPhotos(const fs::path& folder);
/// The photos of a folder, which must have some; any other path stands for itself.
std::vector<fs::path> photosAt(const fs::path& path);

} // namespace chainlook
