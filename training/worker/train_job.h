#pragma once

#include "training/jobs/job_folder.h"
#include "training/loop/team.h"

namespace chainlook {

struct TrainOptions {
    fs::path job;
    std::vector<fs::path> after; ///< Jobs that must end first.
    bool background = false;     ///< Whether it leaves its terminal's session, and so outlives whoever started it.
};

/// Waits its turn and trains at low priority. How it ends goes into the job's status, and a failure is thrown as well.
void trainJob(const TrainOptions& options, const Team& team);

} // namespace chainlook
