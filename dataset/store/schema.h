#pragma once

#include "dataset/store/database.h"

namespace chainlook {

constexpr std::string_view databaseName = "chainlook.sqlite";

/// 0 for an empty database. One that is not a project's, or that a newer version wrote, is refused untouched.
int64_t schemaVersion(const Database& database);

/// Makes the connection durable and brings the tables up to date, after a backup.
void prepareSchema(const Database& database);

} // namespace chainlook
