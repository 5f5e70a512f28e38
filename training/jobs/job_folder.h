#pragma once

#include "training/jobs/job_settings.h"

#include <map>
#include <memory>
#include <optional>

namespace chainlook {

struct JobStatus {
    enum class State : uint8_t { Queued, Running, Stopped, Interrupted, Failed, Finished };
    State state = State::Queued;
    std::string message;

    [[nodiscard]] bool isActive() const { return state == State::Queued || state == State::Running; }
};

std::string_view nameOf(JobStatus::State state);

struct StepReport {
    int64_t step = 0;
    double done = 0;    ///< From 0 to 1.
    double seconds = 0; ///< That the job has run for.
    double loading = 0; ///< Reading and augmenting photos, as a share of a step's time.
    std::map<std::string, double> losses;
};

struct ValidationReport {
    int64_t step = 0;
    double done = 0;
    double threshold = 0;
    double mae = 0;
    double exact = 0;
    double f1 = 0;
};

/// What the log says, without the steps that a crash undid.
struct JobProgress {
    std::vector<StepReport> steps;
    std::vector<ValidationReport> validations;

    [[nodiscard]] double done() const { return steps.empty() ? 0 : steps.back().done; }
    [[nodiscard]] std::optional<double> secondsLeft(const JobSettings& settings) const;
};

/// The files through which a training process and those who watch it talk. Either may come and go.
class JobFolder {
public:
    explicit JobFolder(fs::path folder) : m_folder(std::move(folder)) {}

    [[nodiscard]] const fs::path& path() const { return m_folder; }
    /// The best model so far.
    [[nodiscard]] fs::path modelFile() const { return m_folder / "model.safetensors"; }
    [[nodiscard]] fs::path checkpointFile() const { return m_folder / "checkpoint.safetensors"; }
    /// A list of examples: a few photos, with what the model last found on them.
    [[nodiscard]] fs::path samplesFile() const { return m_folder / "samples.json"; }
    [[nodiscard]] fs::path settingsFile() const { return m_folder / "settings.json"; }

    [[nodiscard]] JobSettings settings() const;

    /// A job that should be active, and whose process is gone, is `Interrupted`.
    [[nodiscard]] JobStatus status() const;
    /// Works on a full disk too, after the first time.
    void setStatus(const JobStatus& status) const;
    /// Marks the job as having a process, until the result is destroyed or the process dies. Null if it has one
    /// already.
    [[nodiscard]] std::shared_ptr<void> claim() const;
    [[nodiscard]] bool isClaimed() const;

    void setStopAsked(bool asked) const;
    [[nodiscard]] bool stopAsked() const { return fs::exists(m_folder / "stop"); }

    void report(const StepReport& report) const;
    void report(const ValidationReport& report) const;
    [[nodiscard]] JobProgress progress() const;

private:
    [[nodiscard]] fs::path statusFile() const { return m_folder / "status.json"; }
    [[nodiscard]] fs::path logFile() const { return m_folder / "progress.jsonl"; }

    fs::path m_folder;
};

} // namespace chainlook
