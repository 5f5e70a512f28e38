#pragma once

#include "dataset/files/files.h"

#include <nlohmann/json.hpp>

#include <span>
#include <vector>

namespace chainlook {

/// What a training job does: `settings.json` in its folder. Paths are relative to that folder. `trainingOptions`
/// describes the settings that people choose.
struct JobSettings {
    std::string from;                    ///< The model to go on from.
    std::string seedFile;                ///< Without `from`: the caption and encoder of a new model.
    std::vector<std::string> photos;     ///< COCO folders, or lists, of whole photos to train on.
    std::vector<std::string> crops;      ///< COCO folders of crops that are at the looks' scales already.
    std::vector<std::string> negatives;  ///< Folders of photos in which there is nothing to count.
    std::vector<std::string> validation; ///< Whole photos, which choose the weights and the threshold.
    std::string bert;                    ///< A folder with BERT, for the tokens of a new caption. It may be absent.
    std::string origin;                  ///< Recorded in the model.
    std::string
        caption; ///< What the photos' marks are. With one, the job fits its recipe to how well `from` knows that.

    /// The first of these three that is above 0 ends the job. With none, it only chooses a threshold.
    double epochs = 0;
    double minutes = 0;
    int64_t steps = 0;

    int prompts = -1;
    std::string placement = "keep";
    std::string initialisation = "keep";
    bool promptsOnly = false;
    bool lora = false;
    double exemplarChance = 0.3;
    double classificationWeight = 2;
    double localisationWeight = 1;
    double neighboringWeight = 0.5;
    std::string neighboring = "ours";
    double rate = 0;
    int batch = 12;
    uint64_t seed = 1;
    std::string device = "auto";
    bool fullPrecision = false;

    bool secondLook = true;
    bool postProcess = true;
    bool freezeStatistics = false;
    int validations = 4;
    int threads = 0; ///< 0 is every core.
};

/// "compact" or "paper", for a Chainlook model or a public checkpoint.
std::string presetOf(const fs::path& model);
/// For `paper`, the authors' recipe.
JobSettings defaultSettings(const std::string& preset);

void to_json(nlohmann::json& json, const JobSettings& settings);
/// Keys that are left out keep their defaults; unknown keys and values out of range are refused.
void from_json(const nlohmann::json& json, JobSettings& settings);

/// One setting, as the command line and the window both offer it. Its type is that of its default.
struct TrainingOption {
    std::string key;
    std::string flag;
    std::string title;
    std::string help;
    double least = 0;
    double most = 0;
    std::string leastMeans; ///< Where the least value leaves the choice to the job.
    std::vector<std::string> choices;
};

std::span<const TrainingOption> trainingOptions();

} // namespace chainlook
