#include "training/engine/detector.h"
#include "training/jobs/command_line.h"
#include "training/jobs/render_command.h"
#include "training/worker/render_job.h"
#include "training/worker/server.h"
#include "training/worker/train_job.h"
#include "training/worker/tuning.h"

int main(int argc, char** argv) try {
    using namespace chainlook;
    tuneProcess();

    CLI::App app("Chainlook's worker: it renders, counts and trains.", "chainlook-worker");
    app.require_subcommand(1);

    RenderOptions render;
    addRenderCommand(app, render)->callback([&] { renderFolder(render); });

    fs::path model;
    CLI::App* serveCommand =
        app.add_subcommand("serve", "Count the photos named on standard input, one JSON object a line");
    serveCommand->add_option("MODEL", model, "The model file")->required();
    std::string device = "auto";
    serveCommand->add_option("--device", device, "auto, cpu or cuda")
        ->envname("CHAINLOOK_DEVICE")
        ->check(CLI::IsMember({"auto", "cpu", "cuda"}));
    serveCommand->callback([&] { serve(model, device, std::cin, std::cout); });

    fs::path out;
    bool postProcess = false;
    CLI::App* convertCommand = app.add_subcommand("convert", "Write a public checkpoint as a Chainlook model");
    convertCommand->add_option("CHECKPOINT", model, "The checkpoint")->required();
    convertCommand->add_option("OUT", out, "The model file to write")->required();
    convertCommand->add_flag("--post-process", postProcess, "Have it drop duplicates");
    convertCommand->callback([&] { convertModelFile(model, out, postProcess); });

    TrainOptions train;
    CLI::App* trainCommand = app.add_subcommand("train", "Run or resume the training job in a folder");
    trainCommand->add_option("JOB", train.job, "A folder with a settings.json")->required();
    trainCommand->add_option("--after", train.after, "Wait until these jobs have ended");
    trainCommand->add_flag("--background", train.background, "Leave the terminal's session");
    trainCommand->callback([&] { trainJob(train, {}); });

    return runCommandLine(app, argc, argv);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return chainlook::exitFailed;
}
