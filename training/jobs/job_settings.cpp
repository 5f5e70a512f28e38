#include "training/jobs/job_settings.h"
#include "model/file_header.h"

#include <format>

namespace chainlook {
namespace {

/// Gives the generated conversion a type of its own, so that the public one can check as well.
struct Unchecked : JobSettings {};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Unchecked, from, seedFile, photos, crops, negatives, validation, bert,
                                                origin, caption, epochs, minutes, steps, prompts, placement,
                                                initialisation, promptsOnly, lora, exemplarChance, classificationWeight,
                                                localisationWeight, neighboringWeight, neighboring, rate, batch, seed,
                                                device, fullPrecision, secondLook, postProcess, freezeStatistics,
                                                validations, threads)

void checkOption(const TrainingOption& option, const nlohmann::json& value) {
    if (value.is_number() && !(value >= option.least && value <= option.most)) {
        throw std::invalid_argument(std::format("{} must be between {} and {}", option.key, option.least, option.most));
    }
    if (value.is_string() && std::ranges::count(option.choices, value.get<std::string>()) == 0) {
        throw std::invalid_argument(std::format("{} cannot be {}", option.key, value.dump()));
    }
}

} // namespace

std::string presetOf(const fs::path& model) {
    return model::isPublicModel(model) || model::readDescription(model).config.paper ? "paper" : "compact";
}

JobSettings defaultSettings(const std::string& preset) {
    if (preset != "paper") {
        return {};
    }
    return {.epochs = 30,
            .exemplarChance = 1,
            .classificationWeight = 1,
            .localisationWeight = 10,
            .neighboringWeight = 100,
            .neighboring = "paper",
            .batch = 4,
            .secondLook = false};
}

void to_json(nlohmann::json& json, const JobSettings& settings) {
    json = Unchecked{settings};
}

void from_json(const nlohmann::json& json, JobSettings& settings) {
    const Unchecked read = json;
    const nlohmann::json known = read;
    for (const auto& [key, value] : json.items()) {
        if (!known.contains(key)) {
            throw std::invalid_argument("there is no setting named " + key);
        }
    }
    for (const TrainingOption& option : trainingOptions()) {
        checkOption(option, known.at(option.key));
    }
    if (read.promptsOnly && read.prompts == 0 && !read.lora) {
        throw std::invalid_argument("Prompt-only tuning needs prompts, or LoRA in their place.");
    }
    settings = static_cast<const JobSettings&>(read);
}

std::span<const TrainingOption> trainingOptions() {
    static const std::vector<TrainingOption> options{
        {"prompts", "--prompts", "CSL prompts", "How many prompts each of a layer's two sets has", -1, 256, "keep"},
        {.key = "placement",
         .flag = "--placement",
         .title = "Their placement",
         .help = "Whether prompts lead or follow the text",
         .choices = {"keep", "prepend", "append"}},
        {.key = "initialisation",
         .flag = "--initialisation",
         .title = "Their initialisation",
         .help = "Start the prompts anew, from the caption or from noise",
         .choices = {"keep", "semantic", "random"}},
        {"promptsOnly", "--prompts-only", "Tune only the prompts", "Only the prompts, or the LoRA adapters, learn"},
        {"lora", "--lora", "LoRA in place of prompts", "Drop the prompts, and adapt their layers at rank 16"},
        {"exemplarChance", "--exemplars", "Share with exemplars",
         "The share of training crops that come with exemplars", 0, 1},
        {"classificationWeight", "--classification-weight", "Classification weight", "The weight of the focal loss", 0,
         1000},
        {"localisationWeight", "--localisation-weight", "Localisation weight", "The weight of the distance loss", 0,
         1000},
        {"neighboringWeight", "--neighboring-weight", "Neighboring weight", "The weight of the neighboring loss", 0,
         1000},
        {.key = "neighboring",
         .flag = "--neighboring",
         .title = "Neighboring loss",
         .help = "Gaps along the chain, gaps after sorting on one axis, or none",
         .choices = {"ours", "paper", "off"}},
        {"epochs", "--epochs", "Epochs", "Passes over the photos, in place of a time", 0, 100'000, "by time"},
        {"rate", "--rate", "Learning rate", "The peak learning rate", 0, 1, "automatic"},
        {"batch", "--batch", "Batch", "Crops, or for the paper's model photos, in a step", 1, 256},
        {"seed", "--seed", "Seed", "Chooses the crops and their changes", 0, 1'000'000'000},
        {.key = "device",
         .flag = "--device",
         .title = "Device",
         .help = "Where to train; auto takes a GPU if there is one",
         .choices = {"auto", "cpu", "cuda"}},
        {"fullPrecision", "--full-precision", "Full precision", "Compute all in float32, and nothing in bfloat16"}};
    return options;
}

} // namespace chainlook
