#include "dataset/store/photo_shelf.h"

#include "dataset/photos/photo_list.h"

namespace chainlook {

PhotoShelf::Stored PhotoShelf::store(std::string_view bytes, const fs::path& source, bool durable) const {
    const Preview preview = decodePreview(bytes, source, thumbnailSide);
    const PhotoFile file{.hash = contentHash(bytes),
                         .extension = hasPhotoExtension(source) ? lowerCase(source.extension())
                                                                : std::string(extensionByContent(bytes)),
                         .name = source.filename(),
                         .width = preview.size.width,
                         .height = preview.size.height};
    std::error_code missing;
    if (fs::file_size(pathOf(file), missing) != bytes.size()) {
        writeFile(pathOf(file), bytes, durable);
    }
    writeFile(thumbnailPath(file), encodePhoto(fitWithin(preview.pixels, thumbnailSide), ".jpg", 88), false);
    return {file, preview.orientation};
}

void PhotoShelf::flush() const {
    flushDisk(m_folder);
}

void PhotoShelf::erase(const PhotoFile& file) const {
    // The same bytes may have come under several extensions.
    for (const std::string_view extension : photoExtensions()) {
        fs::remove(pathOf({file.hash, std::string(extension)}));
    }
    fs::remove(thumbnailPath(file));
}

fs::path PhotoShelf::pathOf(const PhotoFile& file) const {
    return m_folder / "photos" / fs::path(file.hash + file.extension).filename();
}

fs::path PhotoShelf::thumbnailPath(const PhotoFile& file) const {
    return m_folder / "thumbnails" / fs::path(file.hash + ".jpg").filename();
}

cv::Mat PhotoShelf::thumbnail(const PhotoFile& file) const {
    try {
        return loadPhoto(thumbnailPath(file));
    } catch (const FileError&) {
        return loadPhoto(thumbnailPath(store(readFile(pathOf(file), maxPhotoBytes), pathOf(file), false).file));
    }
}

} // namespace chainlook
