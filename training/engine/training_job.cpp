#include "training/engine/training_job.h"

#include "dataset/formats/source.h"
#include "dataset/geometry/mark_json.h"
#include "training/engine/detector.h"
#include "training/engine/recipe.h"
#include "training/engine/sampler.h"
#include "training/engine/schedule.h"
#include "training/engine/validation.h"
#include "training/loop/trainer.h"

#include <future>

namespace chainlook {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double checkpointSeconds = 30;
/// Reports come this often at most, and a job makes about `mostReports` at most.
constexpr double reportSeconds = 1;
constexpr double mostReports = 400;
constexpr size_t sampleCount = 3;

double secondsSince(Clock::time_point then) {
    return std::chrono::duration<double>(Clock::now() - then).count();
}

/// The processor time of the calling thread.
double threadSeconds() {
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

Examples readAll(const JobFolder& job, const std::vector<std::string>& paths,
                 Examples (*read)(const fs::path&) = readExamples) {
    Examples all;
    for (const std::string& path : paths) {
        std::ranges::move(read(job.path() / path), std::back_inserter(all));
    }
    return all;
}

model::Model withPromptSettings(model::Model start, const JobSettings& settings) {
    const int64_t own = start.description.config.prompts;
    const int64_t prompts = settings.lora ? 0 : (settings.prompts < 0 ? own : settings.prompts);
    if (settings.placement != "keep") {
        start.description.config.appendPrompts = settings.placement == "append";
    }
    start = prompts != own || settings.initialisation != "keep" ? withPrompts(start, prompts) : copyOf(start);
    for (const auto& [name, tensor] : stateOf(*start.network)) {
        if (settings.initialisation == "random" && model::isPrompt(name)) {
            tensor.detach().normal_();
        }
    }
    return start;
}

/// Rendering takes about a tenth of the job's time.
Examples rehearsalCrops(const JobFolder& job, const JobHost& host, const JobSettings& settings) {
    const fs::path folder = job.path() / "rehearsal";
    if (!fs::exists(folder / cocoFileName)) {
        host.renderCrops(folder,
                         settings.epochs > 0 ? 240 : static_cast<int>(std::clamp(60 * settings.minutes, 6.0, 1200.0)),
                         3000 + settings.seed);
    }
    return readExamples(folder);
}

class Run {
public:
    Run(const JobFolder& job, const JobHost& host);
    bool finish();

private:
    void prepare(const JobHost& host);
    void step(const Batch& batch, double loadingSeconds);
    /// Saves the model if it is the best so far. Without validation photos the latest always is.
    void keepIfBetter();
    void checkpoint();

    Clock::time_point m_began = Clock::now();
    const JobFolder& m_job;
    std::function<bool()> m_shouldStop;
    JobSettings m_settings;
    Examples m_validation;
    Examples m_samples;
    Json m_record;
    std::unique_ptr<Sampler> m_sampler;
    std::unique_ptr<Trainer> m_trainer;
    std::unique_ptr<Schedule> m_schedule;
    double m_rate = 0;
    double m_best = std::numeric_limits<double>::max();
    double m_validationSeconds = 0;
    Clock::time_point m_checkpointed = m_began;

    // Since the last report.
    StepReport m_reported;
    LossValues m_sums;
    int m_summed = 0;
    double m_loadingSeconds = 0;
    double m_stepSeconds = 0;
};

Run::Run(const JobFolder& job, const JobHost& host)
    : m_job(job), m_shouldStop(host.shouldStop), m_settings(job.settings()),
      m_validation(readAll(job, m_settings.validation)) {
    if (m_settings.threads > 0) {
        at::set_num_threads(m_settings.threads);
    }
    torch::manual_seed(m_settings.seed);
    prepare(host);
    if (fs::exists(job.checkpointFile())) {
        const Json note = Json::parse(m_trainer->restore(job.checkpointFile()));
        m_best = note.at("best");
        m_validationSeconds = note.at("validationSeconds");
        m_schedule->resume(note.at("done"), note.at("seconds"));
    }
}

void Run::prepare(const JobHost& host) {
    const JobSettings& s = m_settings;
    const torch::Device device = model::deviceNamed(s.device);
    TrainingData data{readAll(m_job, s.photos), readAll(m_job, s.crops), readAll(m_job, s.negatives, readNegatives)};
    const Examples& shown = m_validation.empty() ? data.photos : m_validation;
    m_samples.assign(shown.begin(), shown.begin() + std::min(shown.size(), sampleCount));

    model::Model start =
        s.from.empty() ? model::modelFromSeed(m_job.path() / s.seedFile) : model::loadModel(m_job.path() / s.from);
    const Recipe recipe = s.caption.empty()
                              ? Recipe{.model = start.description}
                              : chooseRecipe(makeCounter(copyOf(start), s.device), data.photos, s.caption);
    if (recipe.rehearse && host.renderCrops && (s.epochs > 0 || s.minutes > 0)) {
        data.rehearsal = rehearsalCrops(m_job, host, s);
    }
    m_rate = s.rate > 0 ? s.rate : (s.promptsOnly ? 1e-2 : recipe.rate);
    m_record = {{"from", start.description.origin},
                {"photos", data.photos.size()},
                {"crops", data.crops.size()},
                {"rehearsed", data.rehearsal.size()},
                {"validationPhotos", m_validation.size()}};
    const Json all = s;
    for (const TrainingOption& option : trainingOptions()) {
        m_record["settings"][option.key] = all.at(option.key);
    }
    m_record["settings"]["rate"] = m_rate;
    if (!m_validation.empty() && !s.from.empty() && !fs::exists(m_job.checkpointFile())) {
        const Clock::time_point before = Clock::now();
        const Scores scores = scoreAsItIs(makeCounter(copyOf(start), s.device), m_validation);
        m_job.report(ValidationReport{0, 0, start.description.threshold, scores.mae(), scores.exact(), scores.f1()});
        m_validationSeconds = secondsSince(before);
    }

    start.description = recipe.model;
    start.description.origin = s.origin;
    start.description.secondLook = s.secondLook;
    start.description.postProcess = s.postProcess;
    m_sampler = std::make_unique<Sampler>(std::move(data), start.description, s.exemplarChance);
    m_schedule = std::make_unique<Schedule>(s, m_sampler->cropsAnEpoch() / s.batch, m_began);
    m_trainer = std::make_unique<Trainer>(
        withPromptSettings(std::move(start), s),
        TrainerOptions{
            .weights = {s.classificationWeight, s.localisationWeight, s.neighboring == "off" ? 0 : s.neighboringWeight},
            .neighbours = s.neighboring == "paper" ? model::Neighbours::Sorted : model::Neighbours::OnChain,
            .freezeStatistics = s.freezeStatistics || recipe.freezeStatistics,
            .lora = s.lora,
            .promptsOnly = s.promptsOnly,
            .device = device});
}

bool Run::finish() {
    // The next batch is cut while this one trains.
    const auto load = [this](int64_t number) {
        return std::async(std::launch::async, [this, number] {
            const double before = threadSeconds();
            Batch batch = m_sampler->batch(m_settings.batch, m_settings.seed, number);
            return std::pair(std::move(batch), threadSeconds() - before);
        });
    };
    const auto stage = [this] { return static_cast<int>(m_schedule->done() * m_settings.validations); };
    for (auto next = load(m_trainer->steps()); m_schedule->done() < 1;) {
        if (m_shouldStop()) {
            checkpoint();
            return false;
        }
        const auto [batch, loadingSeconds] = next.get();
        next = load(m_trainer->steps() + 1);
        const int before = stage();
        step(batch, loadingSeconds);
        if (stage() > before && m_schedule->done() < 1) {
            keepIfBetter();
            checkpoint();
        } else if (secondsSince(m_checkpointed) > checkpointSeconds) {
            checkpoint();
        }
    }
    keepIfBetter();
    return true;
}

void Run::step(const Batch& batch, double loadingSeconds) {
    const Clock::time_point before = Clock::now();
    for (const auto& [name, value] : m_trainer->step(batch, m_rate * rateSchedule(m_schedule->done()))) {
        m_sums[name] += value;
    }
    ++m_summed;
    m_loadingSeconds += loadingSeconds;
    m_stepSeconds += secondsSince(before);
    m_schedule->advance(m_trainer->steps(), m_validationSeconds);

    const double waited = m_schedule->seconds() - m_reported.seconds;
    const bool due = waited > 10 * reportSeconds ||
                     (waited > reportSeconds && m_schedule->done() - m_reported.done > 1 / mostReports);
    if (due || m_schedule->done() == 1) {
        for (auto& [name, sum] : m_sums) {
            sum = std::round(1e4 * sum / m_summed) / 1e4;
        }
        m_reported = {m_trainer->steps(), m_schedule->done(), m_schedule->seconds(), m_loadingSeconds / m_stepSeconds,
                      std::exchange(m_sums, {})};
        m_job.report(m_reported);
        m_summed = 0;
        m_loadingSeconds = m_stepSeconds = 0;
    }
}

void Run::keepIfBetter() {
    const Clock::time_point before = Clock::now();
    model::Model model = m_trainer->averaged();
    const Counter counter = makeCounter(copyOf(model), m_settings.device);
    const Validation result = validate(counter, m_validation);
    Json record = m_record;
    record.update({{"steps", m_trainer->steps()}, {"seconds", std::round(m_schedule->seconds())}});
    if (!m_validation.empty()) {
        const Scores& scores = result.scores;
        model.description.threshold = result.threshold;
        record["scores"] = {{"mae", scores.mae()}, {"exact", scores.exact()}, {"f1", scores.f1()}};
        m_job.report(ValidationReport{m_trainer->steps(), m_schedule->done(), result.threshold, scores.mae(),
                                      scores.exact(), scores.f1()});
    }
    if (result.cost <= m_best) {
        m_best = result.cost;
        model.description.training = jsonLine(record);
        saveModel(m_job.modelFile(), model);
    }
    writeExamples(m_job.samplesFile(), predictionsOn(counter, m_samples, model.description.threshold));
    m_validationSeconds = secondsSince(before);
}

void Run::checkpoint() {
    m_trainer->checkpoint(m_job.checkpointFile(), Json{{"best", m_best},
                                                       {"done", m_schedule->done()},
                                                       {"seconds", m_schedule->seconds()},
                                                       {"validationSeconds", m_validationSeconds}}
                                                      .dump());
    m_checkpointed = Clock::now();
}

} // namespace

bool runTrainingJob(const JobFolder& job, const JobHost& host) {
    return Run(job, host).finish();
}

} // namespace chainlook
