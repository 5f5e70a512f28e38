#include "training/engine/schedule.h"

#include <cmath>
#include <utility>

namespace chainlook {

Schedule::Schedule(const JobSettings& settings, double stepsAnEpoch, std::chrono::steady_clock::time_point began)
    : m_steps(settings.epochs > 0 ? static_cast<int64_t>(std::ceil(settings.epochs * stepsAnEpoch)) : settings.steps),
      m_budget(settings.epochs > 0 ? 0 : 60 * settings.minutes), m_began(began),
      m_done(m_steps > 0 || m_budget > 0 ? 0 : 1) {}

void Schedule::resume(double done, double seconds) {
    m_done = done;
    m_earlier = seconds;
}

void Schedule::advance(int64_t steps, double reserve) {
    if (m_budget == 0) {
        m_done = std::min(1.0, static_cast<double>(steps) / static_cast<double>(m_steps));
        return;
    }
    // What is left of the schedule is spread over what is left of the time, so that preparing shortens it evenly.
    const double now = seconds();
    if (const double last = std::exchange(m_lastStep, now); last >= 0) {
        const double left = m_budget - reserve - last;
        m_done = now - last >= left ? 1 : std::lerp(m_done, 1.0, (now - last) / left);
    }
}

double Schedule::seconds() const {
    return m_earlier + std::chrono::duration<double>(std::chrono::steady_clock::now() - m_began).count();
}

} // namespace chainlook
