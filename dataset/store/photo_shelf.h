#pragma once

#include "dataset/photos/photo.h"
#include "dataset/store/records.h"

namespace chainlook {

/// The photos of a project folder, named by content. It touches no database, so any thread may use it.
class PhotoShelf {
public:
    static constexpr int thumbnailSide = 224;

    struct Stored {
        PhotoFile file;
        int orientation = 1;
    };

    explicit PhotoShelf(fs::path projectFolder) : m_folder(std::move(projectFolder)) {}

    /// Checks that `bytes` decode, and copies them in. Unless `durable`, call `flush` before recording the photo.
    [[nodiscard]] Stored store(std::string_view bytes, const fs::path& source, bool durable) const;
    void flush() const;
    /// Deletes the photo and its thumbnail.
    void erase(const PhotoFile& file) const;

    [[nodiscard]] fs::path pathOf(const PhotoFile& file) const;
    /// Thumbnails are a cache: one that is lost or damaged is made again.
    [[nodiscard]] cv::Mat thumbnail(const PhotoFile& file) const;

private:
    [[nodiscard]] fs::path thumbnailPath(const PhotoFile& file) const;

    fs::path m_folder;
};

} // namespace chainlook
