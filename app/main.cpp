#include "app/commands.h"
#include "app/training_flags.h"
#include "dataset/formats/writers.h"
#include "training/jobs/command_line.h"
#include "training/jobs/render_command.h"

#include <cstdlib>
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

/// The worker reads the choice from its environment.
void addDevice(CLI::App& command) {
    command
        .add_option_function<std::string>(
            "--device", [](const std::string& device) { ::setenv("CHAINLOOK_DEVICE", device.c_str(), 1); },
            "Where to count; auto takes a GPU for the paper's model")
        ->transform(CLI::IsMember({"auto", "cpu", "cuda"}, CLI::ignore_case));
}

void addCount(CLI::App& app) {
    CLI::App* command = app.add_subcommand("count", "Count the ring handles in photos");
    const auto arguments = runsWith(command, countPhotos);
    command->add_option("PHOTO", arguments->inputs, "Photos, or folders of them")->required();
    command->add_option("--model", arguments->model,
                        "A model, checkpoint, folder or hf:NAME, in place of the starter model");
    addDevice(*command);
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

void addCases(CLI::App& app) {
    CLI::App* command = app.add_subcommand("cases", "List a project's cases, or export their records");
    const auto arguments = runsWith(command, listCases);
    command->add_option("PROJECT", arguments->project, "The project's folder")->required();
    command->add_option("--search", arguments->search,
                        "Only cases with these words in their reference, date, outcome or signers");
    command->add_option("--case", arguments->number, "Only the case with this number")
        ->check(CLI::PositiveNumber.description(""));
    command->add_option("--export", arguments->exportTo,
                        "Write each as PDF, CSV, JSON and FHIR into a new folder in this one");
    command->add_flag("--json", arguments->json, "Print one JSON object a case");
}

void addUpkeep(CLI::App& app) {
    CLI::App* command = app.add_subcommand("verify", "Check a project's database, photos and signed records");
    command->add_option("PROJECT", runsWith(command, verify)->project, "The project's folder")->required();

    command = app.add_subcommand("restore", "Put a backup in the place of a project's database");
    const auto arguments = runsWith(command, restore);
    command->add_option("PROJECT", arguments->project, "The project's folder")->required();
    command->add_option("BACKUP", arguments->backup, "The backup; without one, the newest that is sound");
    command->add_flag("--list", arguments->list, "Change nothing; list the backups, newest first");
}

void addScoredSplit(CLI::App& command, std::string& split) {
    command.add_option("--split", split, "The photos to score on")
        ->transform(CLI::IsMember({"train", "val", "test", "unsplit", "all"}, CLI::ignore_case))
        ->capture_default_str();
}

void addCheckpoints(CLI::App& app) {
    CLI::App* command = app.add_subcommand("fetch", "Download a model from the Hugging Face hub, and print its folder");
    command->add_option("NAME", runsWith(command, fetchModel)->name, "Such as IDEA-Research/grounding-dino-base")
        ->required();

    command = app.add_subcommand("convert", "Make a Chainlook model of a public checkpoint");
    const auto arguments = runsWith(command, convert);
    command->add_option("CHECKPOINT", arguments->checkpoint, "A .pth, a safetensors file, a folder or hf:NAME")
        ->required();
    command->add_option("OUT", arguments->out, "The model file to write")->required();
    command->add_flag("--post-process", arguments->postProcess,
                      "Have it drop duplicates, which the authors' published code does not");
}

void addEval(CLI::App& app) {
    CLI::App* command = app.add_subcommand("eval", "Score a model on a project's approved photos");
    const auto arguments = runsWith(command, evaluate);
    command->add_option("PROJECT", arguments->project, "The project's folder")->required();
    command->add_option("--model", arguments->model,
                        "A model, checkpoint, folder or hf:NAME, in place of the project's active model");
    addDevice(*command);
    addScoredSplit(*command, arguments->split);
    command->add_flag("--json", arguments->json, "Print one JSON object");
    command->add_option("--csv", arguments->csv, "Write each photo's count and mistakes to this file");
    command->add_option("--report", arguments->report, "Write an HTML report with pictures to this file");
}

void addTrain(CLI::App& app) {
    CLI::App* command = app.add_subcommand("train", "Fine-tune a model on a project's approved photos");
    const auto arguments = runsWith(command, trainModel);
    command->add_option("PROJECT", arguments->project, "The project's folder")->required();
    CLI::App* goal = command->add_option_group("Result")->require_option(1);
    goal->add_option("--out", arguments->out, "The model file to write");
    CLI::Option* prepare =
        goal->add_flag("--prepare", arguments->prepare, "Only make the job, and print its folder for chainlook-mpi");
    command->add_flag("--resume", arguments->resume, "Go on with the last unfinished job, with its own settings")
        ->excludes(prepare);
    addTrainingFlags(*command, arguments->choices);
}

void addAblate(CLI::App& app) {
    CLI::App* command = app.add_subcommand("ablate", "Train and score the method with one part taken away at a time");
    const auto arguments = runsWith(command, ablate);
    std::vector<std::string> names;
    for (const Variant& variant : ablationVariants()) {
        names.push_back(variant.name);
    }
    AblationPlan& plan = arguments->plan;
    command->add_option("PROJECT", arguments->project, "The project's folder")->required();
    command->add_option("--out", plan.folder, "The folder for the runs, ablation.csv and ablation.html")->required();
    command->add_option("--variants", plan.variants, "Only these, beside the whole method")
        ->delimiter(',')
        ->transform(CLI::IsMember(names, CLI::ignore_case));
    command->add_option("--seeds", plan.seeds, "Runs of each variant")
        ->check(CLI::Range(1, 100))
        ->capture_default_str();
    addScoredSplit(*command, plan.split);
    addTrainingFlags(*command, arguments->choices);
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
    addTrain(app);
    addEval(app);
    addAblate(app);
    addCheckpoints(app);
    addCases(app);
    addUpkeep(app);
    RenderOptions render;
    addRenderCommand(app, render)->callback([&] { renderInWorker(argv); });
    return runCommandLine(app, argc, argv);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return chainlook::exitFailed;
}
