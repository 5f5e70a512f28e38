#pragma once

#include "training/jobs/job_folder.h"
#include "training/loop/team.h"

#include <functional>

namespace chainlook {

/// What a job needs of the program around it.
struct JobHost {
    std::function<bool()> shouldStop = [] { return false; };
    /// Renders training crops into a folder. Without it, nothing is rehearsed.
    std::function<void(const fs::path& folder, int count, uint64_t seed)> renderCrops;
    /// Only its leader reports, validates and saves.
    Team team;
};

/// Trains as the job's settings say, going on from its checkpoint if there is one. Returns false if it was stopped.
bool runTrainingJob(const JobFolder& job, const JobHost& host = {});

} // namespace chainlook
