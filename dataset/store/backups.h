#pragma once

#include "dataset/store/database.h"

#include <vector>

namespace chainlook {

/// The copies of a project's database in its `backups` folder, newest first. Photos never change, so they need none.
std::vector<fs::path> listBackups(const fs::path& projectFolder);

/// Copies the database, unless it has not changed since the last copy. The five newest copies stay, and the last of
/// each of the seven latest days that have one.
void backUp(const Database& database);

/// Puts a backup, or else the newest sound one, in the database's place, and returns it. What was there moves into the
/// backups folder. A project that is open anywhere is refused.
fs::path restoreBackup(const fs::path& projectFolder, const fs::path& backup = {});

} // namespace chainlook
