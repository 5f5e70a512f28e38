#pragma once

#include "app/training_flags.h"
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
    TrainingChoices choices;
    bool resume = false;
    bool prepare = false;
};
bool trainModel(const TrainArguments& arguments);
/// Prints its warnings.
Snapshot snapshotWithWarnings(const Project& project);

struct AblateArguments {
    fs::path project;
    TrainingChoices choices;
    AblationPlan plan;
};
bool ablate(const AblateArguments& arguments);

struct FetchArguments {
    std::string name;
};
bool fetchModel(const FetchArguments& arguments);
/// The file that a model's path, folder or hf:NAME stands for. It needs an application object.
fs::path modelAt(const fs::path& given);

struct ConvertArguments {
    fs::path checkpoint;
    fs::path out;
    bool postProcess = false;
};
bool convert(const ConvertArguments& arguments);

struct CasesArguments {
    fs::path project;
    std::string search;
    int64_t number = 0;
    fs::path exportTo;
    bool json = false;
};
bool listCases(const CasesArguments& arguments);

struct VerifyArguments {
    fs::path project;
};
bool verify(const VerifyArguments& arguments);

struct RestoreArguments {
    fs::path project;
    fs::path backup;
    bool list = false;
};
bool restore(const RestoreArguments& arguments);

/// Becomes the worker, which has the renderer, with this program's own arguments.
bool renderInWorker(char** argv);

} // namespace chainlook
