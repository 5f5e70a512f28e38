#include "app/commands.h"
#include "dataset/formats/writers.h"
#include "training/jobs/command_line.h"
#include "training/jobs/render_command.h"

#include <opencv2/core/utils/logger.hpp>

namespace chainlook {
namespace {

/// Runs `work` on the parsed arguments when `command` is chosen.
template <typename Arguments>
std::shared_ptr<Arguments> runsWith(CLI::App* command, bool (*work)(const Arguments&)) {
    auto arguments = std::make_shared<Arguments>();
    command->callback([=] {
        if (!work(*arguments)) {
            throw CLI::RuntimeError(exitFailed);
        }
    });
    return arguments;
}

void addCount(CLI::App& app) {
    CLI::App* command = app.add_subcommand("count", "Count the ring handles in photos");
    const auto arguments = runsWith(command, countPhotos);
    command->add_option("PHOTO", arguments->inputs, "Photos, or folders of them")->required();
    command->add_option("--model", arguments->model, "A model file to use in place of the starter model");
    command->add_option("--overlay", arguments->overlays, "Write each photo with its numbered chains into this folder");
    command->add_flag("--json", arguments->json, "Print one JSON object a photo");
}

void addImport(CLI::App& app) {
    CLI::App* command = app.add_subcommand("import", "Add photos and their labels to a project");
    const auto arguments = runsWith(command, importPhotos);
    command->add_option("PROJECT", arguments->project, "The project's folder; it is made if need be")->required();
    command->add_option("SOURCE", arguments->source, "A folder, a label file or a photo; the format is found by itself")
        ->required();
    command->add_option("--class", arguments->kind, "The class to take, where the labels have several");
    command->add_flag("--replace", arguments->replace,
                      "Take the source's labels even for photos that have other labels");
}

void addExport(CLI::App& app) {
    CLI::App* command = app.add_subcommand("export", "Write a project's approved photos and their labels");
    const auto arguments = runsWith(command, exportPhotos);
    std::vector<std::string> names;
    for (const Format& format : formats()) {
        names.emplace_back(format.name);
    }
    command->add_option("PROJECT", arguments->project, "The project's folder")->required();
    command->add_option("DIR", arguments->folder, "A new or empty folder")->required();
    command->add_option("--format", arguments->format, "The label format")
        ->required()
        ->transform(CLI::IsMember(names, CLI::ignore_case));
}

void addInfo(CLI::App& app) {
    CLI::App* command = app.add_subcommand("info", "Say what a project holds");
    const auto arguments = runsWith(command, printInfo);
    command->add_option("PROJECT", arguments->project, "The project's folder")->required();
    command->add_flag("--json", arguments->json, "Print one JSON object");
}

void addSplit(CLI::App& app) {
    CLI::App* command =
        app.add_subcommand("split", "Assign a project's photos to train, val and test, or check for leaks");
    const auto arguments = runsWith(command, splitPhotos);
    command->add_option("PROJECT", arguments->project, "The project's folder")->required();
    const auto setRatios = [arguments](const Ratios& ratios) {
        if (!areValid(ratios)) {
            throw CLI::ValidationError("--ratios", "none may be negative, and one must be above 0");
        }
        arguments->ratios = ratios;
    };
    command->add_option_function<Ratios>("--ratios", setRatios, "Shares of train, val and test [70,15,15]")
        ->delimiter(',')
        ->type_name("A,B,C");
    command->add_option("--seed", arguments->seed, "The same seed gives the same splits")
        ->check(CLI::NonNegativeNumber)
        ->capture_default_str();
    CLI::Option* check =
        command->add_flag("--check", arguments->check, "Change nothing; list leaks, and exit with 1 if there are any");
    command->add_flag("--mend", arguments->mend, "Keep the splits, but move each leaking family to its earliest one")
        ->excludes(check);
}

void addEval(CLI::App& app) {
    CLI::App* command = app.add_subcommand("eval", "Score a model on a project's approved photos");
    const auto arguments = runsWith(command, evaluate);
    command->add_option("PROJECT", arguments->project, "The project's folder")->required();
    command->add_option("--model", arguments->model, "A model file to use in place of the starter model");
    command->add_option("--split", arguments->split, "The photos to score on")
        ->transform(CLI::IsMember({"train", "val", "test", "unsplit", "all"}, CLI::ignore_case))
        ->capture_default_str();
    command->add_flag("--json", arguments->json, "Print one JSON object");
}

} // namespace
} // namespace chainlook

int main(int argc, char** argv) try {
    using namespace chainlook;
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);

    CLI::App app(
        "Chainlook counts tightly packed surgical instruments in a photo.\nWithout a subcommand it opens its window.",
        "chainlook");
    app.set_version_flag("--version", "Chainlook " CHAINLOOK_VERSION);
    app.require_subcommand(0, 1);
    std::vector<fs::path> paths;
    app.add_option("PATH", paths, "Photos, a folder of photos or a project to open in the window")
        ->check(CLI::ExistingPath.description(""));
    app.callback([&] {
        if (app.get_subcommands().empty() && !openWindow(paths)) {
            throw CLI::RuntimeError(exitFailed);
        }
    });

    addCount(app);
    addImport(app);
    addExport(app);
    addInfo(app);
    addSplit(app);
    addEval(app);
    RenderOptions render;
    addRenderCommand(app, render)->callback([&] { renderInWorker(argv); });
    return runCommandLine(app, argc, argv);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return chainlook::exitFailed;
}
