#include "training/jobs/job_settings.h"

#include "dataset/geometry/mark_json.h"

namespace chainlook {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(JobSettings, from, seedFile, photos, crops, negatives, validation,
                                                origin, steps, batch, rate, classificationWeight, localisationWeight,
                                                neighboringWeight, exemplarChance, freezeStatistics, validations,
                                                threads, seed)

JobSettings readJobSettings(const fs::path& jobFolder) {
    const fs::path file = jobFolder / "settings.json";
    try {
        const Json json = Json::parse(readFile(file));
        JobSettings settings = json;
        const Json known = settings;
        for (const auto& [key, value] : json.items()) {
            if (!known.contains(key)) {
                throw FileError(file, "there is no setting named " + key);
            }
        }
        if (settings.from.empty() == settings.seedFile.empty()) {
            throw FileError(file, "give one of from and seedFile");
        }
        if (settings.steps < 1 || settings.batch < 1 || settings.validations < 1 || settings.rate <= 0) {
            throw FileError(file, "steps, batch, validations and rate must be positive");
        }
        return settings;
    } catch (const Json::exception& error) {
        throw FileError(file, error.what());
    }
}

} // namespace chainlook
