#pragma once

#include "dataset/curation/progress.h"
#include "dataset/store/project.h"
#include "training/jobs/metrics.h"
#include "training/jobs/mistakes.h"
#include "training/jobs/placement.h"

namespace chainlook {

struct PhotoResult {
    PhotoRecord photo;
    Chains truth;
    Proposal proposal;
    Mistakes mistakes;

    [[nodiscard]] int trueCount() const { return countMarks(truth); }
    [[nodiscard]] int count() const { return countMarks(proposal.chains); }
    [[nodiscard]] int error() const { return count() - trueCount(); }
    /// How many marks would fit along the photo's longer side, at their median spacing. 0 without neighbours.
    [[nodiscard]] double density() const;
};

/// One figure, by its key in `eval --json`. It has no value where no mark was paired.
struct Figure {
    std::string key;
    std::string title;
    std::optional<double> value;
    bool higherIsBetter = false;
};

/// One model on some approved photos.
struct Evaluation {
    fs::path model;
    std::string split;
    std::vector<PhotoResult> photos; ///< Worst first.
    Scores scores;
    Placement placement;

    [[nodiscard]] std::vector<Figure> figures() const;
    /// A row a photo.
    [[nodiscard]] std::string csv() const;
};

/// `split` is a split's name, or "all".
std::vector<PhotoRecord> approvedPhotos(const Project& project, const std::string& split);
/// The first of test, val and all that has approved photos.
std::string fairestSplit(const Project& project);

/// Any thread may call it, with a project object of its own. It fails as a whole if one photo does: scores over some of
/// the photos would pass for scores over all.
Evaluation evaluateModel(const Project& project, const fs::path& model, const std::string& split,
                         const Progress& progress = {});

} // namespace chainlook
