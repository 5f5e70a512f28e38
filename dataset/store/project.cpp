#include "dataset/store/project.h"

#include "dataset/geometry/mark_json.h"
#include "dataset/store/backups.h"
#include "dataset/store/schema.h"

namespace chainlook {
namespace {

using Row = Database::Row;

template <typename Enum>
int64_t stored(Enum value) {
    return static_cast<int64_t>(value);
}

} // namespace

Project::Project(const fs::path& folder)
    : m_lock(tryLock(folder, Lock::Shared)), m_database(fs::absolute(folder) / databaseName) {
    if (!m_lock) {
        throw FileError(folder, "a backup is being restored");
    }
    prepareSchema(m_database);
}

bool Project::existsAt(const fs::path& folder) {
    std::error_code error;
    return fs::exists(folder / databaseName, error) || !listBackups(folder).empty();
}

Project Project::open(const fs::path& folder) {
    if (!existsAt(folder)) {
        throw FileError(folder, "not a Chainlook project");
    }
    return Project(folder);
}

Project Project::openOrCreate(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        throw FileError(folder, error.message());
    }
    return Project(folder);
}

std::string Project::setting(std::string_view key) const {
    std::string value;
    m_database.run("SELECT value FROM settings WHERE key = ?", {key}, [&](const Row& row) { value = row.text(0); });
    return value;
}

void Project::setSetting(std::string_view key, std::string_view value) {
    m_database.run("REPLACE INTO settings VALUES (?, ?)", {key, value});
}

std::vector<PhotoRecord> Project::photosWhere(const std::string& condition, int64_t value) const {
    std::vector<PhotoRecord> records;
    m_database.run(
        "SELECT id, hash, extension, name, width, height, added, split, status, marks, doubts, removed, own_count FROM "
        "photos WHERE " +
            condition,
        {value}, [&](const Row& row) {
            const auto number = [&](int column) { return static_cast<int>(row.integer(column)); };
            records.push_back({.id = row.integer(0),
                               .file = {row.text(1), row.text(2), row.text(3), number(4), number(5)},
                               .added = row.text(6),
                               .split = static_cast<Split>(number(7)),
                               .status = static_cast<Status>(number(8)),
                               .removed = number(11) != 0,
                               .marks = number(9),
                               .doubts = number(10),
                               .ownCount = number(12)});
        });
    return records;
}

std::vector<PhotoRecord> Project::photos(Collection collection) const {
    return photosWhere("clinical = ? AND NOT removed ORDER BY id", stored(collection));
}

std::vector<PhotoRecord> Project::photosWithRemoved(Collection collection) const {
    return photosWhere("clinical = ? ORDER BY id", stored(collection));
}

PhotoRecord Project::photo(PhotoId id) const {
    const std::vector<PhotoRecord> found = photosWhere("id = ?", id);
    if (found.empty()) {
        throw FileError(m_database.file(), "there is no photo number " + std::to_string(id));
    }
    return found.front();
}

std::optional<PhotoId> Project::find(const std::string& hash, Collection collection, int copy) const {
    const PhotoId id = m_database.integer("SELECT id FROM photos WHERE hash = ? AND clinical = ? AND copy = ?",
                                          {hash, stored(collection), copy});
    return id > 0 ? std::optional(id) : std::nullopt;
}

PhotoId Project::addPhoto(const PhotoFile& file, Collection collection, int copy) {
    return m_database.integer(
        "INSERT INTO photos (hash, extension, name, width, height, clinical, copy) VALUES (?, ?, ?, ?, ?, ?, ?) "
        "ON CONFLICT DO UPDATE SET removed = 0 RETURNING id",
        {file.hash, file.extension, file.name, file.width, file.height, stored(collection), copy});
}

void Project::setSplit(PhotoId id, Split split) {
    m_database.run("UPDATE photos SET split = ? WHERE id = ?", {stored(split), id});
}

void Project::setRemoved(PhotoId id, bool removed) {
    m_database.run("UPDATE photos SET removed = ? WHERE id = ?", {stored(removed), id});
}

void Project::setOwnCount(PhotoId id, int count) {
    m_database.run("UPDATE photos SET own_count = ? WHERE id = ?", {count, id});
}

Labels Project::labels(PhotoId id) const {
    if (const int64_t latest = m_database.integer("SELECT max(id) FROM versions WHERE photo = ?", {id}); latest > 0) {
        return version(latest);
    }
    return {proposal(id).value_or(Proposal{}).chains};
}

void Project::saveLabels(PhotoId id, const Labels& labels, std::string_view author, std::string_view action) {
    const int marks = countMarks(labels.chains);
    together([&] {
        m_database.run(
            "INSERT INTO versions (photo, author, action, approved, marks, chains) VALUES (?, ?, ?, ?, ?, ?)",
            {id, author, action, stored(labels.approved), marks, Json(labels.chains).dump()});
        m_database.run("UPDATE photos SET status = ?, marks = ? WHERE id = ?",
                       {stored(labels.approved ? Status::Approved : Status::Edited), marks, id});
    });
}

std::vector<VersionRecord> Project::history(PhotoId id, int64_t after) const {
    std::vector<VersionRecord> records;
    m_database.run("SELECT id, made, author, action, marks FROM versions WHERE photo = ? AND id > ? ORDER BY id DESC",
                   {id, after}, [&](const Row& row) {
                       records.push_back(
                           {row.integer(0), row.text(1), row.text(2), row.text(3), static_cast<int>(row.integer(4))});
                   });
    return records;
}

Labels Project::version(int64_t versionId) const {
    Labels labels;
    m_database.run("SELECT chains, approved FROM versions WHERE id = ?", {versionId},
                   [&](const Row& row) { labels = {Json::parse(row.text(0)).get<Chains>(), row.integer(1) != 0}; });
    return labels;
}

std::optional<Proposal> Project::proposal(PhotoId id) const {
    std::optional<Proposal> latest;
    m_database.run("SELECT proposal FROM proposals WHERE photo = ? ORDER BY id DESC LIMIT 1", {id},
                   [&](const Row& row) { latest = Json::parse(row.text(0)).get<Proposal>(); });
    return latest;
}

std::pair<std::string, double> Project::proposer(PhotoId id) const {
    std::pair<std::string, double> latest;
    m_database.run("SELECT model, threshold FROM proposals WHERE photo = ? ORDER BY id DESC LIMIT 1", {id},
                   [&](const Row& row) { latest = {row.text(0), row.real(1)}; });
    return latest;
}

void Project::saveProposal(PhotoId id, const Proposal& proposal, std::string_view model, double threshold) {
    together([&] {
        m_database.run("INSERT INTO proposals (photo, model, threshold, proposal) VALUES (?, ?, ?, ?)",
                       {id, model, threshold, Json(proposal).dump()});
        m_database.run("UPDATE photos SET doubts = ? WHERE id = ?",
                       {std::ssize(proposal.doubts) + std::ssize(proposal.warnings), id});
        m_database.run("UPDATE photos SET status = ?1, marks = ?2 WHERE id = ?3 AND status <= ?1",
                       {stored(Status::Proposed), countMarks(proposal.chains), id});
    });
}

} // namespace chainlook
