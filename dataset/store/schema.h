#pragma once

#include "dataset/store/database.h"

namespace chainlook {

/// Makes the connection durable and brings the tables up to date. A database that is not a project's, or that a newer
/// version wrote, is refused untouched.
void prepareSchema(const Database& database);

} // namespace chainlook
