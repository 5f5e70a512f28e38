#pragma once

#include "dataset/files/files.h"
#include "dataset/geometry/mark.h"

namespace chainlook {

/// A labelled photo on disk.
struct Example {
    fs::path file;
    Chains chains;
};

using Examples = std::vector<Example>;

/// The photos of a folder with COCO labels.
Examples readExamples(const fs::path& folder);
/// The photos of a folder, each as holding nothing to count.
Examples readNegatives(const fs::path& folder);

} // namespace chainlook
