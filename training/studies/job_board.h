#pragma once

#include "dataset/curation/progress.h"
#include "dataset/store/project.h"
#include "training/jobs/examples.h"
#include "training/jobs/job_folder.h"

namespace chainlook {

/// A project's approved photos and their labels, as they are now.
struct Snapshot {
    Examples training;
    Examples validation;
    std::string caption;
    std::vector<std::string> leaks; ///< Copies of one photo in two splits, which would flatter the scores.
    bool heldOut = false;           ///< Whether the validation photos were set aside here, for lack of a val split.

    /// What a person should know before training on it.
    [[nodiscard]] std::vector<std::string> warnings() const;
};

/// Photos in train or in no split are trained on; photos in test never are.
Snapshot takeSnapshot(const Project& project, const Progress& progress = {});

/// Fills a job's folder with its settings, the snapshot, and a copy of the model that it starts from.
void writeJob(const JobFolder& job, const Snapshot& snapshot, JobSettings settings, const fs::path& from);

/// Runs a job as this program's child, which does not outlive it, and calls `tick` a few times a second. Once that
/// returns false, the job is asked to stop. Returns how it ended. It needs an application object.
JobStatus runJob(const JobFolder& job, const std::vector<JobFolder>& after, const std::function<bool()>& tick);

/// A project's training jobs, in `jobs/1`, `jobs/2` and so on. They run one at a time, in the order of their starts.
class JobBoard {
public:
    explicit JobBoard(fs::path projectFolder) : m_project(std::move(projectFolder)) {}

    /// Oldest first.
    [[nodiscard]] std::vector<JobFolder> jobs() const;
    [[nodiscard]] std::vector<JobFolder> activeJobs() const;
    [[nodiscard]] JobFolder add(const Snapshot& snapshot, JobSettings settings, const fs::path& from) const;
    /// Starts or resumes the job in a process that outlives this one.
    void start(const JobFolder& job) const;
    /// Moves a finished job's model onto the project's shelf, and frees the space that resuming needed. Returns
    /// where the model lies now. A second call changes nothing.
    [[nodiscard]] fs::path collect(const JobFolder& job) const;

private:
    fs::path m_project;
};

} // namespace chainlook
