#pragma once

#include "dataset/curation/progress.h"
#include "dataset/store/project.h"

namespace chainlook {

struct Verification {
    size_t records = 0;
    size_t photos = 0;
    size_t purged = 0;
    std::string lastHash;
    std::vector<std::string> problems;
};

/// Checks the database, the chain of records, and that each photo is there and as it was, unless a record purged it.
Verification verifyProject(const Project& project, const Progress& progress = {});

} // namespace chainlook
