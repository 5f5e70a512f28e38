#include "training/engine/training_job.h"

#include "dataset/geometry/mark_json.h"
#include "dataset/geometry/rings.h"
#include "training/engine/detector.h"
#include "training/engine/sampler.h"
#include "training/engine/validation.h"
#include "training/jobs/job_settings.h"
#include "training/loop/trainer.h"

#include <fstream>
#include <iostream>

namespace chainlook {
namespace {

constexpr int64_t reportInterval = 100;
constexpr int64_t checkpointInterval = 500;

Examples readAll(const fs::path& jobFolder, const std::vector<std::string>& folders,
                 Examples (*read)(const fs::path&)) {
    Examples all;
    for (const std::string& folder : folders) {
        std::ranges::move(read(jobFolder / folder), std::back_inserter(all));
    }
    return all;
}

bool mostlyElongated(const Examples& photos) {
    int64_t balance = 0;
    for (const Example& photo : photos) {
        for (const Mark& mark : flatten(photo.chains)) {
            balance += isElongated(mark) ? 1 : -1;
        }
    }
    return balance > 0;
}

void report(const fs::path& folder, const Json& line) {
    std::ofstream(folder / "progress.jsonl", std::ios::app) << jsonLine(line);
    std::cerr << jsonLine(line);
}

/// Saves the model if it beats the cost `best`, and returns the best cost since. Without photos the latest always wins.
double keepIfBetter(const fs::path& folder, const Trainer& trainer, const Examples& photos, double best) {
    model::Model model = trainer.averaged();
    const Validation result = validate(makeCounter(model), photos);
    if (!photos.empty()) {
        model.description.threshold = result.threshold;
        const Scores& scores = result.scores;
        report(folder, {{"step", trainer.steps()},
                        {"validation",
                         {{"threshold", result.threshold},
                          {"mae", scores.mae()},
                          {"exact", scores.exact()},
                          {"f1", scores.f1()}}}});
    }
    if (result.cost <= best) {
        saveModel(folder / "model.safetensors", model);
    }
    return std::min(best, result.cost);
}

} // namespace

void runTrainingJob(const fs::path& folder) {
    const JobSettings settings = readJobSettings(folder);
    if (settings.threads > 0) {
        at::set_num_threads(settings.threads);
    }
    torch::manual_seed(settings.seed);
    TrainingData data{readAll(folder, settings.photos, readExamples), readAll(folder, settings.crops, readExamples),
                      readAll(folder, settings.negatives, readNegatives)};
    const Examples validation = readAll(folder, settings.validation, readExamples);
    model::Model start = settings.from.empty() ? model::modelFromSeed(folder / settings.seedFile)
                                               : model::loadModel(folder / settings.from);
    start.description.origin = settings.origin;
    start.description.turnLooks = !mostlyElongated(data.photos);
    Sampler sampler(std::move(data), start.description, settings.exemplarChance);
    Trainer trainer(std::move(start), {.weights = {settings.classificationWeight, settings.localisationWeight,
                                                   settings.neighboringWeight},
                                       .freezeStatistics = settings.freezeStatistics});

    const fs::path checkpoint = folder / "checkpoint.safetensors";
    double best = fs::exists(checkpoint) ? Json::parse(trainer.restore(checkpoint)).at("best").get<double>()
                                         : std::numeric_limits<double>::max();
    LossValues sums;
    int summed = 0;
    const auto began = std::chrono::steady_clock::now();
    while (trainer.steps() < settings.steps) {
        const double progress = static_cast<double>(trainer.steps()) / static_cast<double>(settings.steps);
        const Batch batch = sampler.batch(settings.batch, Random(settings.seed, trainer.steps()));
        for (const auto& [name, value] : trainer.step(batch, settings.rate * rateSchedule(progress))) {
            sums[name] += value;
        }
        ++summed;
        const int64_t step = trainer.steps();
        if (step % reportInterval == 0) {
            for (auto& [name, sum] : sums) {
                sum = std::round(1e4 * sum / summed) / 1e4;
            }
            const auto seconds =
                std::chrono::round<std::chrono::seconds>(std::chrono::steady_clock::now() - began).count();
            report(folder, {{"step", step}, {"seconds", seconds}, {"losses", std::exchange(sums, {})}});
            summed = 0;
        }
        const bool validating = step * settings.validations % settings.steps < settings.validations;
        if (validating) {
            best = keepIfBetter(folder, trainer, validation, best);
        }
        if (validating || step % checkpointInterval == 0) {
            trainer.checkpoint(checkpoint, Json{{"best", best}}.dump());
        }
    }
}

} // namespace chainlook
