#include "app/commands.h"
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

} // namespace
} // namespace chainlook

int main(int argc,
         char** argv) { // NOLINT(bugprone-exception-escape): only declaring the options is outside the handler.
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
    RenderOptions render;
    addRenderCommand(app, render)->callback([&] { renderInWorker(argv); });
    return runCommandLine(app, argc, argv);
}
