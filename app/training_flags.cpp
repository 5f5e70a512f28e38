#include "app/training_flags.h"

#include <format>

namespace chainlook {

void addTrainingFlags(CLI::App& command, JobSettings& settings) {
    const nlohmann::json defaults = JobSettings{};
    const auto given = std::make_shared<nlohmann::json>(nlohmann::json::object());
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
    command.add_option("--threads", settings.threads, "How many cores to use; 0 is all")
        ->check(CLI::Range(0, 1024).description(""))
        ->group("Advanced");
    command.parse_complete_callback([given, &settings] {
        nlohmann::json all = settings;
        all.update(*given);
        try {
            settings = all;
        } catch (const std::invalid_argument& error) {
            throw CLI::ValidationError(error.what());
        }
    });
}

} // namespace chainlook
