#include "dataset/store/backups.h"

#include "dataset/store/schema.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <format>
#include <set>

namespace chainlook {

namespace {

constexpr size_t newestKept = 5;
constexpr size_t daysKept = 7;
constexpr size_t dayLength = std::string_view("2000-01-01").size();

std::string timeStamp() {
    return std::format("{:%FT%H-%M-%S}Z",
                       std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now()));
}

bool changedSince(const fs::path& file, const fs::path& backup) {
    const auto isNewer = [&](const fs::path& part) {
        std::error_code absent;
        return fs::file_size(part, absent) > 0 && fs::last_write_time(part, absent) >= fs::last_write_time(backup);
    };
    return isNewer(file) || isNewer(file.string() + "-wal");
}

void prune(const fs::path& projectFolder) {
    std::set<std::string> days;
    size_t place = 0;
    for (const fs::path& backup : listBackups(projectFolder)) {
        const bool lastOfADay =
            days.insert(backup.filename().string().substr(0, dayLength)).second && days.size() <= daysKept;
        if (++place > newestKept && !lastOfADay) {
            fs::remove(backup);
        }
    }
}

/// Opened under its own name, a backup would be changed by migrations.
void copyIfSound(const fs::path& backup, const fs::path& trial) {
    writeFile(trial, readFile(backup, std::numeric_limits<uintmax_t>::max()));
    try {
        const Database database(trial);
        if (schemaVersion(database) == 0 || !database.damage().empty()) {
            throw FileError(trial, "it is damaged");
        }
    } catch (const FileError&) {
        fs::remove(trial);
        throw FileError(backup, "not a sound backup that this version can open");
    }
}

} // namespace

std::vector<fs::path> listBackups(const fs::path& projectFolder) {
    std::vector<fs::path> backups;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(projectFolder / "backups", absent)) {
        if (entry.path().filename().string().ends_with("Z.sqlite")) {
            backups.push_back(entry.path());
        }
    }
    std::ranges::sort(backups, std::greater{});
    return backups;
}

void backUp(const Database& database) {
    const fs::path project = database.file().parent_path();
    if (database.isReadOnly()) {
        return;
    }
    fs::create_directories(project / "backups");
    // Whoever holds the lock is making the same copy.
    const std::shared_ptr<void> lock = tryLock(project / "backups", Lock::Exclusive);
    if (const std::vector<fs::path> known = listBackups(project);
        !lock || (!known.empty() && !changedSince(database.file(), known.front()))) {
        return;
    }
    const fs::path draft = project / "backups/.draft";
    fs::remove(draft);
    fs::remove(project / "backups/.draft-journal");
    const fs::file_time_type began = fs::file_time_type::clock::now();
    try {
        database.run("VACUUM INTO ?", {draft.native()});
    } catch (const FileError&) {
        fs::remove(draft);
        throw;
    }
    // The clock of files ticks coarsely, and a change made while copying may not be in the copy.
    fs::last_write_time(draft, began - std::chrono::milliseconds(20));
    fs::rename(draft, project / "backups" / (timeStamp() + ".sqlite"));
    prune(project);
}

fs::path restoreBackup(const fs::path& projectFolder, const fs::path& backup) {
    const std::shared_ptr<void> lock = tryLock(projectFolder, Lock::Exclusive);
    if (!lock) {
        throw FileError(projectFolder, "the project is open; close it everywhere first");
    }
    const fs::path trial = projectFolder / ".restoring";
    for (const fs::path& candidate : backup.empty() ? listBackups(projectFolder) : std::vector{backup}) {
        try {
            copyIfSound(candidate, trial);
        } catch (const FileError&) {
            if (!backup.empty()) {
                throw;
            }
            continue;
        }
        const fs::path aside = projectFolder / "backups" / ("replaced-" + timeStamp());
        fs::create_directories(aside);
        for (const char* suffix : {"-shm", "-wal", ""}) {
            if (const std::string name = std::string(databaseName) + suffix; fs::exists(projectFolder / name)) {
                fs::rename(projectFolder / name, aside / name);
            }
        }
        fs::rename(trial, projectFolder / databaseName);
        flushDisk(projectFolder);
        return candidate;
    }
    throw FileError(projectFolder, "there is no sound backup");
}

} // namespace chainlook
