#pragma once

#include "dataset/curation/progress.h"
#include "dataset/formats/source.h"
#include "dataset/store/project.h"

namespace chainlook {

/// What the project counts.
std::string captionOf(const Project& project);
void setCaption(Project& project, const std::string& caption);

struct ImportOptions {
    std::string kind;     ///< The class to take, as `chooseKind` gives it.
    bool replace = false; ///< Whether the source's labels take the place of different ones that a photo has already.
};

struct ImportReport {
    std::set<std::string> formats;
    int added = 0;    ///< New photos.
    int labelled = 0; ///< Photos, new or not, that got labels.
    int marks = 0;
    int unchanged = 0;
    int kept = 0; ///< Photos whose own labels differ from the source's, and stayed.
    bool cancelled = false;
    std::vector<std::string> problems;
    std::set<std::string> notes;

    [[nodiscard]] std::string summary() const;
};

/// The class to take: the one asked for, the only one, or the one named like `caption`. Nothing if a person must
/// choose.
std::optional<std::string> chooseKind(const Source& source, const std::string& asked, const std::string& caption);

/// Copies the source's photos into the dataset, and records their labels as approved. What a cancelled import had taken
/// stays, and importing again goes on from there.
ImportReport importSource(Project& project, const Source& source, const ImportOptions& options,
                          const Progress& progress = {});

} // namespace chainlook
