#pragma once

#include "training/jobs/job_settings.h"

#include <chrono>

namespace chainlook {

/// How far a job has come, by its steps or by the clock.
class Schedule {
public:
    /// `stepsAnEpoch` turns the settings' epochs into steps.
    Schedule(const JobSettings& settings, double stepsAnEpoch, std::chrono::steady_clock::time_point began);

    /// Takes up from a checkpoint.
    void resume(double done, double seconds);
    /// Call it after each step. `reserve` is the seconds that the job needs after its last.
    void advance(int64_t steps, double reserve);

    [[nodiscard]] double done() const { return m_done; }
    [[nodiscard]] double seconds() const;

private:
    int64_t m_steps;
    double m_budget;
    std::chrono::steady_clock::time_point m_began;
    double m_done;
    double m_earlier = 0;
    double m_lastStep = -1;
};

} // namespace chainlook
