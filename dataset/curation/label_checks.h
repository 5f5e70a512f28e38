#pragma once

#include "dataset/curation/progress.h"
#include "dataset/store/project.h"

namespace chainlook {

/// Something in a person's labels that looks like a slip.
struct Finding {
    enum class Kind : uint8_t { Doubled, Outside, OddSize, Unmarked, Unseen };

    PhotoId photo = 0;
    Kind kind = Kind::Doubled;
    Mark mark; ///< Where to look.
};

std::string_view describe(Finding::Kind kind);

/// The model's view counts only against approved labels, and only where it is sure.
std::vector<Finding> checkLabels(const PhotoRecord& photo, const Chains& chains,
                                 const std::optional<Proposal>& proposal);

/// Checks every edited or approved photo of the dataset.
std::vector<Finding> checkDataset(const Project& project, const Progress& progress = {});

} // namespace chainlook
