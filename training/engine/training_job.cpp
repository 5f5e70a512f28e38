#include "training/engine/training_job.h"

#include "dataset/formats/source.h"
#include "dataset/geometry/mark_json.h"
#include "training/engine/detector.h"
#include "training/engine/job_setup.h"
#include "training/engine/schedule.h"
#include "training/engine/validation.h"

#include <future>

namespace chainlook {
namespace {

using Clock = std::chrono::steady_clock;

/// Checkpoints come this often, unless that would take more than a twentieth of the time.
constexpr std::chrono::seconds checkpointInterval(30);
/// Reports come this often at most, and a job makes about `mostReports` at most.
constexpr double reportSeconds = 1;
constexpr double mostReports = 400;

double secondsSince(Clock::time_point then) {
    return std::chrono::duration<double>(Clock::now() - then).count();
}

/// The processor time of the calling thread.
double threadSeconds() {
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

class Run {
public:
    Run(const JobFolder& job, const JobHost& host);
    bool finish();

private:
    void step(const Batch& batch, double done, double loadingSeconds);
    /// Saves the model if it is the best so far. Without validation photos the latest always is.
    void keepIfBetter();
    void checkpoint();

    Clock::time_point m_began = Clock::now();
    const JobFolder& m_job;
    const JobHost& m_host;
    JobSettings m_settings;
    JobSetup m_setup;
    std::unique_ptr<Schedule> m_schedule;
    double m_best = std::numeric_limits<double>::max();
    double m_validationSeconds = 0;
    Clock::time_point m_checkpointDue = m_began + checkpointInterval;

    // Since the last report.
    StepReport m_reported;
    LossValues m_sums;
    int m_summed = 0;
    double m_loadingSeconds = 0;
    double m_stepSeconds = 0;
};

Run::Run(const JobFolder& job, const JobHost& host) : m_job(job), m_host(host), m_settings(job.settings()) {
    if (m_settings.threads > 0) {
        at::set_num_threads(m_settings.threads);
    }
    torch::manual_seed(m_settings.seed);
    m_setup = setUpJob(job, m_settings, host);
    torch::manual_seed(m_settings.seed + host.team.rank);
    m_schedule = std::make_unique<Schedule>(m_settings, m_setup.source->samplesAnEpoch() / m_settings.batch, m_began);
    const model::Model start = std::exchange(m_setup.start, {});
    if (fs::exists(job.checkpointFile())) {
        const Json note = Json::parse(m_setup.trainer->restore(job.checkpointFile()));
        m_best = note.at("best");
        m_validationSeconds = note.at("validationSeconds");
        m_schedule->resume(note.at("done"), note.at("seconds"));
    } else if (!m_setup.validation.empty() && !m_settings.from.empty() && host.team.leads()) {
        const Clock::time_point before = Clock::now();
        const Scores scores = scoreAsItIs(makeCounter(start, m_settings.device), m_setup.validation);
        m_job.report(ValidationReport{0, 0, start.description.threshold, scores.mae(), scores.exact(), scores.f1()});
        m_validationSeconds = secondsSince(before);
    }
}

bool Run::finish() {
    const Team& team = m_host.team;
    // The next batch is cut while this one trains.
    const auto load = [&](int64_t step) {
        return std::async(std::launch::async, [&, step] {
            const double before = threadSeconds();
            Batch batch =
                m_setup.source->batch(m_settings.batch / team.size, m_settings.seed, step * team.size + team.rank);
            return std::pair(std::move(batch), threadSeconds() - before);
        });
    };
    const auto stage = [this] { return static_cast<int>(m_schedule->done() * m_settings.validations); };
    auto next = load(m_setup.trainer->steps());
    // Clocks differ, so the leader's says how far the job is.
    double done = team.agreed(m_schedule->done());
    while (done < 1) {
        if (team.total(m_host.shouldStop() ? 1 : 0) > 0) {
            checkpoint();
            return false;
        }
        const auto [batch, loadingSeconds] = next.get();
        next = load(m_setup.trainer->steps() + 1);
        const int before = stage();
        step(batch, done, loadingSeconds);
        if (stage() > before && m_schedule->done() < 1) {
            keepIfBetter();
            checkpoint();
        } else if (Clock::now() > m_checkpointDue) {
            checkpoint();
        }
        done = team.agreed(m_schedule->done());
    }
    keepIfBetter();
    return true;
}

void Run::step(const Batch& batch, double done, double loadingSeconds) {
    const Clock::time_point before = Clock::now();
    for (const auto& [name, value] : m_setup.trainer->step(batch, m_setup.rate * m_setup.trainer->rateSchedule(done))) {
        m_sums[name] += value;
    }
    ++m_summed;
    m_loadingSeconds += loadingSeconds;
    m_stepSeconds += secondsSince(before);
    m_schedule->advance(m_setup.trainer->steps(), m_validationSeconds);

    const double waited = m_schedule->seconds() - m_reported.seconds;
    const bool due = waited > 10 * reportSeconds ||
                     (waited > reportSeconds && m_schedule->done() - m_reported.done > 1 / mostReports);
    if ((due || m_schedule->done() == 1) && m_host.team.leads()) {
        for (auto& [name, sum] : m_sums) {
            sum = std::round(1e4 * sum / m_summed) / 1e4;
        }
        m_reported = {m_setup.trainer->steps(), m_schedule->done(), m_schedule->seconds(),
                      m_loadingSeconds / m_stepSeconds, std::exchange(m_sums, {})};
        m_job.report(m_reported);
        m_summed = 0;
        m_loadingSeconds = m_stepSeconds = 0;
    }
}

void Run::keepIfBetter() {
    if (!m_host.team.leads()) {
        return;
    }
    const Clock::time_point before = Clock::now();
    model::Model model = m_setup.trainer->result();
    const Counter counter = makeCounter(copyOf(model), m_settings.device);
    const Validation result = validate(counter, m_setup.validation);
    Json record = m_setup.record;
    record.update({{"steps", m_setup.trainer->steps()}, {"seconds", std::round(m_schedule->seconds())}});
    if (!m_setup.validation.empty()) {
        const Scores& scores = result.scores;
        model.description.threshold = result.threshold;
        record["scores"] = {{"mae", scores.mae()}, {"exact", scores.exact()}, {"f1", scores.f1()}};
        m_job.report(ValidationReport{m_setup.trainer->steps(), m_schedule->done(), result.threshold, scores.mae(),
                                      scores.exact(), scores.f1()});
    }
    if (result.cost <= m_best) {
        m_best = result.cost;
        model.description.training = jsonLine(record);
        saveModel(m_job.modelFile(), model);
    }
    writeExamples(m_job.samplesFile(), predictionsOn(counter, m_setup.samples, model.description.threshold));
    m_validationSeconds = secondsSince(before);
}

void Run::checkpoint() {
    if (!m_host.team.leads()) {
        return;
    }
    const Clock::time_point before = Clock::now();
    m_setup.trainer->checkpoint(m_job.checkpointFile(), Json{{"best", m_best},
                                                             {"done", m_schedule->done()},
                                                             {"seconds", m_schedule->seconds()},
                                                             {"validationSeconds", m_validationSeconds}}
                                                            .dump());
    m_checkpointDue = Clock::now() + std::max<Clock::duration>(checkpointInterval, 20 * (Clock::now() - before));
}

} // namespace

bool runTrainingJob(const JobFolder& job, const JobHost& host) {
    return Run(job, host).finish();
}

} // namespace chainlook
