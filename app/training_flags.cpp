#include "app/training_flags.h"
#include "app/commands.h"
#include "model/file_header.h"
#include "model/hub_cache.h"
#include "training/client/worker_client.h"

#include <CLI/CLI.hpp>
#include <format>

namespace chainlook {

fs::path TrainingChoices::start() const {
    if (from.empty() && preset != "paper") {
        return starterModel();
    }
    const fs::path model = modelAt(from.empty() ? model::hubFolder(model::paperStartName) : from);
    if (from.empty() && !fs::is_regular_file(model)) {
        throw std::runtime_error("The paper's model starts from Grounding DINO. Name a checkpoint with --from, or have "
                                 "it downloaded with --from hf:" +
                                 std::string(model::paperStartName));
    }
    if (!preset.empty() && presetOf(model) != preset) {
        throw FileError(model, "this is not a model of the preset " + preset);
    }
    return model;
}

JobSettings TrainingChoices::settings(const fs::path& model, const nlohmann::json& compactLength) const {
    const std::string own = presetOf(model);
    nlohmann::json all = defaultSettings(own);
    if (given.contains("minutes")) {
        all["epochs"] = 0;
    } else if (own == "compact" && given.value("epochs", 0.0) == 0) {
        all.update(compactLength);
    }
    all.update(given);
    return all;
}

void addTrainingFlags(CLI::App& command, TrainingChoices& choices) {
    const nlohmann::json defaults = JobSettings{};
    nlohmann::json* const given = &choices.given;
    command
        .add_option_function<double>(
            "--minutes", [given](double minutes) { (*given)["minutes"] = minutes; },
            "How long to train, everything included")
        ->check(CLI::Range(0.01, 100'000.0).description(""));
    command.add_option("--from", choices.from,
                       "The model, checkpoint, folder or hf:NAME to start from, in place of the starter model");
    command
        .add_option("--preset", choices.preset,
                    "The size of model, which is that of --from if that is given; paper has the paper's defaults")
        ->transform(CLI::IsMember({"compact", "paper"}, CLI::ignore_case));
    for (const TrainingOption& option : trainingOptions()) {
        const nlohmann::json& usual = defaults.at(option.key);
        const auto set = [given, key = option.key](const auto& value) { (*given)[key] = value; };
        CLI::Option* added = nullptr;
        if (usual.is_boolean()) {
            added = command.add_flag_callback(option.flag, [set] { set(true); }, option.help);
        } else if (usual.is_string()) {
            added = command.add_option_function<std::string>(option.flag, set, option.help)
                        ->transform(CLI::IsMember(option.choices, CLI::ignore_case))
                        ->default_str(usual.get<std::string>());
        } else {
            added = usual.is_number_integer() ? command.add_option_function<int64_t>(option.flag, set, option.help)
                                              : command.add_option_function<double>(option.flag, set, option.help);
            added->check(CLI::Range(option.least, option.most).description(""))
                ->default_str(option.leastMeans.empty() ? usual.dump() : option.leastMeans);
        }
        added->group("Advanced");
    }
    command
        .add_option_function<int>(
            "--threads", [given](int threads) { (*given)["threads"] = threads; }, "How many cores to use; 0 is all")
        ->check(CLI::Range(0, 1024).description(""))
        ->group("Advanced");
    command.parse_complete_callback([given] {
        try {
            std::ignore = given->get<JobSettings>();
        } catch (const std::invalid_argument& error) {
            throw CLI::ValidationError(error.what());
        }
    });
}

} // namespace chainlook
