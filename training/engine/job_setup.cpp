#include "training/engine/job_setup.h"

#include "dataset/formats/source.h"
#include "dataset/formats/writers.h"
#include "model/device.h"
#include "model/file_header.h"
#include "model/hub_cache.h"
#include "training/engine/detector.h"
#include "training/engine/photo_sampler.h"
#include "training/engine/recipe.h"

namespace chainlook {

namespace {

constexpr size_t sampleCount = 3;

Examples readAll(const JobFolder& job, const std::vector<std::string>& paths,
                 Examples (*read)(const fs::path&) = readExamples) {
    Examples all;
    for (const std::string& path : paths) {
        std::ranges::move(read(job.path() / path), std::back_inserter(all));
    }
    return all;
}

model::Model withPromptSettings(const model::Model& start, const JobSettings& settings, bool isPublic) {
    model::Config config = start.description.config;
    const int64_t usual = isPublic && config.prompts == 0 ? model::paperDescription().config.prompts : config.prompts;
    config.prompts = settings.lora ? 0 : (settings.prompts < 0 ? usual : settings.prompts);
    if (settings.placement != "keep") {
        config.appendPrompts = settings.placement == "append";
    }
    if (config.paper && settings.exemplarChance > 0) {
        config.paper->exemplars = true;
    }
    const bool anew = config.prompts != start.description.config.prompts || settings.initialisation != "keep";
    model::Model changed =
        reshaped(start, config, [anew](std::string_view name) { return anew && model::isPrompt(name); });
    for (const auto& [name, tensor] : stateOf(*changed.network)) {
        if (settings.initialisation == "random" && model::isPrompt(name)) {
            tensor.detach().normal_();
        }
    }
    return changed;
}

/// Rendering takes about a tenth of the job's time.
Examples rehearsalCrops(const JobFolder& job, const JobHost& host, const JobSettings& settings) {
    const fs::path folder = job.path() / "rehearsal";
    if (host.team.leads() && !fs::exists(folder / cocoFileName)) {
        host.renderCrops(folder,
                         settings.epochs > 0 ? 240 : static_cast<int>(std::clamp(60 * settings.minutes, 6.0, 1200.0)),
                         3000 + settings.seed);
    }
    // The others wait here for the crops.
    std::ignore = host.team.agreed(0);
    return readExamples(folder);
}

Recipe recipeFor(const model::Model& start, const Examples& photos, const JobSettings& settings, const Team& team) {
    if (start.description.config.paper) {
        Recipe recipe{.rate = 1e-4, .model = start.description};
        recipe.model.caption = settings.caption.empty() ? recipe.model.caption : settings.caption;
        return recipe;
    }
    if (settings.caption.empty()) {
        return {.model = start.description};
    }
    return chooseRecipe(makeCounter(copyOf(start), settings.device, team.placeOnMachine), photos, settings.caption);
}

} // namespace

JobSetup setUpJob(const JobFolder& job, const JobSettings& settings, const JobHost& host) {
    const JobSettings& s = settings;
    const torch::Device device = model::deviceNamed(s.device, host.team.placeOnMachine);
    if (s.batch % host.team.size != 0) {
        throw std::runtime_error(
            std::format("A batch of {} cannot be shared among {} processes.", s.batch, host.team.size));
    }
    TrainingData data{readAll(job, s.photos), readAll(job, s.crops), readAll(job, s.negatives, readNegatives)};
    JobSetup setup{.start = s.from.empty() ? model::modelFromSeed(job.path() / s.seedFile)
                                           : model::loadModel(job.path() / s.from),
                   .validation = readAll(job, s.validation)};
    const Examples& shown = setup.validation.empty() ? data.photos : setup.validation;
    setup.samples.assign(shown.begin(), shown.begin() + static_cast<int64_t>(std::min(shown.size(), sampleCount)));

    const Recipe recipe = recipeFor(setup.start, data.photos, s, host.team);
    if (recipe.rehearse && host.renderCrops && (s.epochs > 0 || s.minutes > 0)) {
        data.rehearsal = rehearsalCrops(job, host, s);
    }
    setup.rate = s.rate > 0 ? s.rate : (s.promptsOnly ? 1e-2 : recipe.rate);
    setup.record = {{"from", setup.start.description.origin},
                    {"photos", data.photos.size()},
                    {"crops", data.crops.size()},
                    {"rehearsed", data.rehearsal.size()},
                    {"validationPhotos", setup.validation.size()}};
    const nlohmann::json all = s;
    for (const TrainingOption& option : trainingOptions()) {
        setup.record["settings"][option.key] = all.at(option.key);
    }
    setup.record["settings"]["rate"] = setup.rate;

    model::Model learner = withPromptSettings(withCaption(setup.start, recipe.model.caption, s.bert), s,
                                              !s.from.empty() && model::isPublicModel(job.path() / s.from));
    const model::Config config = learner.description.config;
    learner.description = recipe.model;
    learner.description.config = config;
    learner.description.origin = s.origin;
    learner.description.secondLook = s.secondLook;
    learner.description.postProcess = s.postProcess;
    if (config.paper) {
        setup.source =
            std::make_unique<PhotoSampler>(std::move(data.photos), learner.description.lookSide, s.exemplarChance);
    } else {
        setup.source = std::make_unique<Sampler>(std::move(data), learner.description, s.exemplarChance);
    }
    setup.trainer = std::make_unique<Trainer>(
        std::move(learner),
        TrainerOptions{
            .weights = {s.classificationWeight, s.localisationWeight, s.neighboring == "off" ? 0 : s.neighboringWeight},
            .neighbours = s.neighboring == "paper" ? model::Neighbours::Sorted : model::Neighbours::OnChain,
            .freezeStatistics = s.freezeStatistics || recipe.freezeStatistics,
            .lora = s.lora,
            .promptsOnly = s.promptsOnly,
            .mixedPrecision = !s.fullPrecision,
            .device = device,
            .team = host.team});
    return setup;
}

} // namespace chainlook
