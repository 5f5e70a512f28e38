#pragma once

#include "dataset/files/files.h"
#include "dataset/geometry/mark.h"

namespace chainlook {

/// A labelled photo on disk.
struct Example {
    fs::path file;
    int width = 0; ///< 0 where it is not known.
    int height = 0;
    Chains chains;
};

using Examples = std::vector<Example>;

/// The photos of a folder with COCO labels, or of a list that `writeExamples` wrote.
Examples readExamples(const fs::path& path);
/// Photos are named relative to the list, so that the two can be moved together.
void writeExamples(const fs::path& list, const Examples& examples);
/// The photos of a folder, each as holding nothing to count.
Examples readNegatives(const fs::path& folder);

} // namespace chainlook
