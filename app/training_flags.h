#pragma once

#include "dataset/files/files.h"
#include "training/jobs/job_settings.h"

#include <nlohmann/json.hpp>

namespace CLI {
class App;
}

namespace chainlook {

/// What the command line said about a job. The rest depends on the preset of the model that it starts from.
struct TrainingChoices {
    fs::path from;
    std::string preset;
    nlohmann::json given = nlohmann::json::object();

    /// Downloads it, if it was named on the hub. It needs an application object.
    [[nodiscard]] fs::path start() const;
    /// `compactLength` holds the minutes or the epochs that a `compact` job runs for unless it is told.
    [[nodiscard]] JobSettings settings(const fs::path& model, const nlohmann::json& compactLength) const;
};

/// A flag for each of `trainingOptions`, and those that say what to start from and how long to go on.
void addTrainingFlags(CLI::App& command, TrainingChoices& choices);

} // namespace chainlook
