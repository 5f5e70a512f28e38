#pragma once

#include "dataset/curation/progress.h"
#include "dataset/formats/writers.h"
#include "dataset/store/project.h"

namespace chainlook {

struct ExportReport {
    int photos = 0;
    int marks = 0;
    int unapproved = 0; ///< Left out, because other tools would take them for photos of nothing.
    std::vector<std::string> problems;

    [[nodiscard]] std::string summary() const;
};

/// Writes the dataset's approved photos and their labels, a folder a split. `folder` must be new or empty, since files
/// left from other splits would leak into these.
ExportReport exportDataset(const Project& project, const fs::path& folder, const Format& format,
                           const Progress& progress = {});

} // namespace chainlook
