#include "training/jobs/command_line.h"
#include "training/jobs/render_command.h"
#include "training/worker/render_job.h"
#include "training/worker/server.h"
#include "training/worker/train_job.h"

#include <malloc.h>
#include <opencv2/core/utility.hpp>
#include <opencv2/core/utils/logger.hpp>

int main(int argc, char** argv) try {
    using namespace chainlook;
    // Feature maps are freed and wanted again at once. Handing them back to the system would cost a page fault each
    // time.
    mallopt(M_MMAP_THRESHOLD, 32 * megabyte);
    mallopt(M_TRIM_THRESHOLD, 256 * megabyte);
    // OpenCV's threads would compete with LibTorch's and the renderer's.
    cv::setNumThreads(0);
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);

    CLI::App app("Chainlook's worker: it renders, counts and trains.", "chainlook-worker");
    app.require_subcommand(1);

    RenderOptions render;
    addRenderCommand(app, render)->callback([&] { renderFolder(render); });

    fs::path model;
    CLI::App* serveCommand =
        app.add_subcommand("serve", "Count the photos named on standard input, one JSON object a line");
    serveCommand->add_option("MODEL", model, "The model file")->required();
    serveCommand->callback([&] { serve(model, std::cin, std::cout); });

    TrainOptions train;
    CLI::App* trainCommand = app.add_subcommand("train", "Run or resume the training job in a folder");
    trainCommand->add_option("JOB", train.job, "A folder with a settings.json")->required();
    trainCommand->add_option("--after", train.after, "Wait until these jobs have ended");
    trainCommand->add_flag("--background", train.background, "Leave the terminal's session");
    trainCommand->callback([&] { trainJob(train); });

    return runCommandLine(app, argc, argv);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return chainlook::exitFailed;
}
