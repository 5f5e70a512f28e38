#include "dataset/photos/photo_list.h"

#include <algorithm>
#include <array>

namespace chainlook {

std::span<const std::string_view> photoExtensions() {
    static constexpr auto extensions = std::to_array<std::string_view>(
        {".jpg", ".jpeg", ".jfif", ".png", ".tif", ".tiff", ".webp", ".heic", ".heif", ".bmp"});
    return extensions;
}

bool hasPhotoExtension(const fs::path& path) {
    return std::ranges::count(photoExtensions(), lowerCase(path.extension())) > 0;
}

std::vector<fs::path> listFiles(const fs::path& folder) {
    std::vector<fs::path> files;
    try {
        for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
            if (entry->path().filename().string().starts_with('.')) {
                entry.disable_recursion_pending();
            } else if (!entry->is_directory()) {
                files.push_back(entry->path());
            }
        }
    } catch (const fs::filesystem_error& error) {
        throw FileError(error.path1().empty() ? folder : error.path1(), error.code().message());
    }
    std::ranges::sort(files);
    return files;
}

std::vector<fs::path> listPhotos(const fs::path& folder) {
    std::vector<fs::path> files = listFiles(folder);
    std::erase_if(files, [](const fs::path& path) { return !hasPhotoExtension(path); });
    return files;
}

std::vector<fs::path> photosAt(const fs::path& path) {
    if (std::error_code unreadable; !fs::is_directory(path, unreadable)) {
        return {path};
    }
    std::vector<fs::path> photos = listPhotos(path);
    if (photos.empty()) {
        throw FileError(path, "there are no photos in this folder");
    }
    return photos;
}

} // namespace chainlook
