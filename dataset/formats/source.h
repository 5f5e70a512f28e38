#pragma once

#include "dataset/files/files.h"
#include "dataset/geometry/mark.h"

namespace chainlook {

/// A box as a label file gives it.
struct SourceBox {
    Mark mark;
    int chain = -1; ///< Only our own COCO files keep chains.
    int order = 0;
};

/// A photo as a label file gives it.
struct SourcePhoto {
    std::string name;
    std::vector<SourceBox> boxes;
};

/// The stored chains if every box has one, else the boxes linked anew.
Chains chainsOf(std::vector<SourceBox> boxes);

} // namespace chainlook
