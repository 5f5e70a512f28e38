#include "dataset/store/schema.h"
#include "dataset/store/backups.h"

#include <array>
#include <format>

namespace chainlook {
namespace {

constexpr int64_t applicationId = 0x43484C4B; // "CHLK"

/// Entry n takes a database from version n to n + 1. A released entry never changes.
constexpr std::array migrations{R"sql(
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- status, marks and doubts repeat what the latest version or proposal says, so that listing reads no marks.
CREATE TABLE photos (
    id INTEGER PRIMARY KEY,
    hash TEXT NOT NULL,
    extension TEXT NOT NULL,
    name TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    clinical INTEGER NOT NULL,
    copy INTEGER NOT NULL, -- Above 0 where a source held the same file in several splits.
    added TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    removed INTEGER NOT NULL DEFAULT 0,
    split INTEGER NOT NULL DEFAULT 0 CHECK (split BETWEEN 0 AND 3 AND (split = 0 OR NOT clinical)),
    status INTEGER NOT NULL DEFAULT 0 CHECK (status BETWEEN 0 AND 3),
    marks INTEGER NOT NULL DEFAULT 0,
    doubts INTEGER NOT NULL DEFAULT 0,
    UNIQUE (hash, clinical, copy)
) STRICT;

-- What models said and what people made of it. Rows of both are only ever added.
CREATE TABLE proposals (
    id INTEGER PRIMARY KEY,
    photo INTEGER NOT NULL REFERENCES photos,
    made TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    model TEXT NOT NULL,
    threshold REAL NOT NULL,
    proposal TEXT NOT NULL
) STRICT;
CREATE INDEX proposals_of_photo ON proposals (photo);

CREATE TABLE versions (
    id INTEGER PRIMARY KEY,
    photo INTEGER NOT NULL REFERENCES photos,
    made TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    author TEXT NOT NULL,
    action TEXT NOT NULL,
    approved INTEGER NOT NULL,
    marks INTEGER NOT NULL,
    chains TEXT NOT NULL
) STRICT;
CREATE INDEX versions_of_photo ON versions (photo);
)sql",
                                R"sql(
-- What a person counted before seeing the model's count; -1 if nobody was asked, -2 while the answer is awaited.
ALTER TABLE photos ADD COLUMN own_count INTEGER NOT NULL DEFAULT -1;

-- The body comes last, so that listing cases does not read past it.
CREATE TABLE records (
    id INTEGER PRIMARY KEY,
    case_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    made TEXT NOT NULL,
    authors TEXT NOT NULL,
    previous TEXT NOT NULL,
    hash TEXT NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX records_of_case ON records (case_id);

CREATE TABLE drafts (case_id INTEGER PRIMARY KEY, body TEXT NOT NULL) STRICT;
)sql"};

} // namespace

int64_t schemaVersion(const Database& database) {
    if (database.integer("SELECT count(*) FROM sqlite_schema") > 0 &&
        database.integer("PRAGMA application_id") != applicationId) {
        throw FileError(database.file(), "not a Chainlook project");
    }
    const int64_t version = database.integer("PRAGMA user_version");
    if (version > std::ssize(migrations)) {
        throw FileError(database.file(), "a newer version of Chainlook made this project; update to open it");
    }
    return version;
}

void prepareSchema(const Database& database) {
    const int64_t found = schemaVersion(database);
    // A crash may leave an empty database behind a new project, but never one with backups.
    if (found == 0 && !listBackups(database.file().parent_path()).empty()) {
        throw DamagedDatabase(database.file(), "the database is empty or gone");
    }
    database.runScript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
    if (found < std::ssize(migrations)) {
        if (found > 0) {
            backUp(database);
        }
        database.transaction([&] {
            for (int64_t step = schemaVersion(database); step < std::ssize(migrations); ++step) {
                database.runScript(migrations.at(step));
            }
            database.runScript(
                std::format("PRAGMA application_id = {}; PRAGMA user_version = {}", applicationId, migrations.size())
                    .c_str());
        });
    }
    if (database.isReadOnly()) {
        database.runScript("PRAGMA query_only = ON");
    }
}

} // namespace chainlook
