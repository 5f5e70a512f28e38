#pragma once

#include "dataset/store/database.h"
#include "dataset/store/photo_shelf.h"

namespace chainlook {

/// A folder with one SQLite file and the photos. Each change is one durable transaction. One object serves one thread;
/// others may open the same folder meanwhile.
class Project {
public:
    static bool existsAt(const fs::path& folder);
    static Project open(const fs::path& folder);
    static Project openOrCreate(const fs::path& folder);

    [[nodiscard]] fs::path folder() const { return m_database.file().parent_path(); }
    [[nodiscard]] PhotoShelf shelf() const { return PhotoShelf(folder()); }
    [[nodiscard]] const Database& database() const { return m_database; }
    /// Makes the changes in `work` one transaction.
    void together(const std::function<void()>& work) { m_database.transaction(work); }

    [[nodiscard]] std::string setting(std::string_view key) const;
    void setSetting(std::string_view key, std::string_view value);

    /// In the order in which they were added, without removed ones.
    [[nodiscard]] std::vector<PhotoRecord> photos(Collection collection) const;
    [[nodiscard]] std::vector<PhotoRecord> photosWithRemoved(Collection collection) const;
    [[nodiscard]] PhotoRecord photo(PhotoId id) const;
    /// Finds a photo by its content, even a removed one. Further copies of a file, as a source may hold in several
    /// splits, are numbered from 1.
    [[nodiscard]] std::optional<PhotoId> find(const std::string& hash, Collection collection, int copy = 0) const;
    /// Returns the photo that is there already, if one has the same content, and brings it back if it was removed.
    PhotoId addPhoto(const PhotoFile& file, Collection collection, int copy = 0);
    void setSplit(PhotoId id, Split split);
    /// A removed photo keeps its file, labels and history.
    void setRemoved(PhotoId id, bool removed);
    void setOwnCount(PhotoId id, int count);

    /// The latest version that a person made; without one, the latest proposal's chains.
    [[nodiscard]] Labels labels(PhotoId id) const;
    void saveLabels(PhotoId id, const Labels& labels, std::string_view author, std::string_view action);
    /// Newest first, back to the version `after`, which is left out.
    [[nodiscard]] std::vector<VersionRecord> history(PhotoId id, int64_t after = 0) const;
    [[nodiscard]] Labels version(int64_t versionId) const;

    [[nodiscard]] std::optional<Proposal> proposal(PhotoId id) const;
    /// The model and the threshold of the latest proposal.
    [[nodiscard]] std::pair<std::string, double> proposer(PhotoId id) const;
    /// Kept beside a person's labels, which it never changes.
    void saveProposal(PhotoId id, const Proposal& proposal, std::string_view model, double threshold);

private:
    explicit Project(const fs::path& folder);
    [[nodiscard]] std::vector<PhotoRecord> photosWhere(const std::string& condition, int64_t value) const;

    std::shared_ptr<void> m_lock; ///< Keeps a restore away.
    Database m_database;
};

} // namespace chainlook
