#pragma once

#include "dataset/files/files.h"

#include <vector>

namespace chainlook {

/// What a training job does: `settings.json` in its folder. Paths are relative to that folder.
struct JobSettings {
    std::string from;                    ///< The model to go on from.
    std::string seedFile;                ///< Without `from`: the caption and encoder of a new model.
    std::vector<std::string> photos;     ///< COCO folders of whole photos to train on.
    std::vector<std::string> crops;      ///< COCO folders of crops that are at the looks' scales already.
    std::vector<std::string> negatives;  ///< Folders of photos in which there is nothing to count.
    std::vector<std::string> validation; ///< COCO folders of whole photos, which choose the weights and the threshold.
    std::string origin;                  ///< Recorded in the model.
    int64_t steps = 1000;
    int batch = 12;
    double rate = 1e-3;
    double classificationWeight = 2;
    double localisationWeight = 1;
    double neighboringWeight = 0.5;
    double exemplarChance = 0.3; ///< The share of crops that come with exemplars.
    bool freezeStatistics = false;
    int validations = 4;
    int threads = 0; ///< 0 is every core.
    uint64_t seed = 1;
};

/// Keys that are left out keep their defaults; unknown keys and values out of range are refused.
JobSettings readJobSettings(const fs::path& jobFolder);

} // namespace chainlook
