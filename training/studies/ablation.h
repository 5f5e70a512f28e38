#pragma once

#include "training/studies/evaluation.h"
#include "training/studies/job_board.h"

namespace chainlook {

/// The whole method with one part taken away or changed.
struct Variant {
    std::string name;
    std::string title;
    void (*change)(JobSettings&);
    bool retrains = true; ///< Else it takes the whole method's weights, and only chooses its own threshold.
};

/// The first is the whole method.
std::span<const Variant> ablationVariants();

struct Spread {
    double mean = 0;
    double deviation = 0; ///< The sample standard deviation; 0 for one value.

    /// "0.61 ± 0.05".
    [[nodiscard]] std::string text() const;
};

Spread spreadOf(const std::vector<double>& values);

struct AblationRow {
    const Variant* variant;
    std::vector<Evaluation> runs; ///< One a seed.

    /// Over the runs that have the figure.
    [[nodiscard]] Spread spread(const std::string& key) const;
};

struct AblationPlan {
    fs::path folder; ///< For the jobs. Run again on the same folder, the study goes on where it stopped.
    fs::path from;
    JobSettings settings;
    std::vector<std::string> variants;
    int seeds = 3;
    std::string split = "test";
};

/// Hears which run is under way and how far it is, and returns false to stop the study.
using AblationProgress = std::function<bool(const std::string& run, double done)>;

std::vector<AblationRow> runAblation(const Project& project, const Snapshot& snapshot, const AblationPlan& plan,
                                     const AblationProgress& progress);

/// A row a variant, with each figure's mean and standard deviation.
std::string ablationCsv(const std::vector<AblationRow>& rows);

} // namespace chainlook
