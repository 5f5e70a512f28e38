#pragma once

#include "training/jobs/render_options.h"

#include <CLI/CLI.hpp>

namespace chainlook {

/// The `render` subcommand, which both programs take.
inline CLI::App* addRenderCommand(CLI::App& app, RenderOptions& options) {
    CLI::App* command = app.add_subcommand("render", "Render trays with COCO labels");
    command->add_option("DIR", options.folder, "The folder to write")->required();
    command->add_option("--count", options.count, "How many photos")
        ->check(CLI::Range(1, 1'000'000))
        ->capture_default_str();
    command->add_option("--seed", options.seed, "The same seed gives the same photos")
        ->check(CLI::NonNegativeNumber)
        ->capture_default_str();
    command->add_option("--width", options.width, "Width of a whole photo in pixels")
        ->check(CLI::Range(64, 8192))
        ->capture_default_str();
    command->add_flag("--crops", options.crops, "Render small training crops instead of whole photos");
    command->add_option("--panoramas", options.panoramas, "A folder of .hdr panoramas to light some scenes with")
        ->check(CLI::ExistingDirectory);
    command
        ->add_option("--backgrounds", options.backgrounds,
                     "A folder of photos without ring handles to lay under some scenes")
        ->check(CLI::ExistingDirectory);
    return command;
}

} // namespace chainlook
