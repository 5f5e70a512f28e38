#pragma once

#include "dataset/files/files.h"

#include <vector>

/// What each subcommand does once its arguments are parsed. Each returns whether every input and check went well, and
/// throws if it cannot go on at all.
namespace chainlook {

bool openWindow(const std::vector<fs::path>& paths);

struct CountArguments {
    std::vector<fs::path> inputs;
    fs::path model;
    fs::path overlays;
    bool json = false;
};
bool countPhotos(const CountArguments& arguments);

/// Becomes the worker, which has the renderer, with this program's own arguments.
bool renderInWorker(char** argv);

} // namespace chainlook
