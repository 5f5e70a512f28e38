#pragma once

#include "dataset/store/project.h"
#include "model/file_header.h"

namespace chainlook {

using model::largestModel;

struct ModelEntry {
    std::string id; ///< SHA-256 of the file; empty for the starter model, which a release may replace.
    fs::path file;
    model::Description description;
    std::string problem; ///< Why it cannot be used.

    [[nodiscard]] std::string name() const;
};

/// The starter model, and then the project's own, oldest first.
std::vector<ModelEntry> listModels(const Project& project, const fs::path& starter);
/// Copies a model file into the project, which does not make it the active one. Returns the copy.
fs::path addModel(const fs::path& projectFolder, const fs::path& file);
void removeModel(const Project& project, const ModelEntry& model);

/// The model that counts in this project. Only `activateModel` changes it.
fs::path activeModel(const Project& project, const fs::path& starter);
void activateModel(Project& project, const std::string& id);

} // namespace chainlook
