#pragma once

#include "dataset/curation/splitter.h"
#include "training/studies/ablation.h"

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

struct ImportArguments {
    fs::path project;
    fs::path source;
    std::string kind;
    bool replace = false;
};
bool importPhotos(const ImportArguments& arguments);

struct ExportArguments {
    fs::path project;
    fs::path folder;
    std::string format;
};
bool exportPhotos(const ExportArguments& arguments);

struct InfoArguments {
    fs::path project;
    bool json = false;
};
bool printInfo(const InfoArguments& arguments);

struct SplitArguments {
    fs::path project;
    Ratios ratios = defaultRatios;
    uint64_t seed = 1;
    bool check = false;
    bool mend = false;
};
bool splitPhotos(const SplitArguments& arguments);

struct EvalArguments {
    fs::path project;
    fs::path model;
    std::string split = "test"; ///< A split's name, or "all".
    bool json = false;
    fs::path csv;
    fs::path report;
};
bool evaluate(const EvalArguments& arguments);

struct TrainArguments {
    fs::path project;
    fs::path out;
    fs::path from;
    JobSettings settings{.minutes = 5};
    bool resume = false;
};
bool trainModel(const TrainArguments& arguments);
/// Prints its warnings.
Snapshot snapshotWithWarnings(const Project& project);

struct AblateArguments {
    fs::path project;
    AblationPlan plan;
};
bool ablate(const AblateArguments& arguments);

/// Becomes the worker, which has the renderer, with this program's own arguments.
bool renderInWorker(char** argv);

} // namespace chainlook
