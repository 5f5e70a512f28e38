#pragma once

#include "dataset/files/files.h"
#include "dataset/geometry/mark.h"

namespace chainlook {

constexpr std::string_view defaultCaption = "circular scissor handle";

/// A photo with its marks, on its way out to a label file.
struct LabelledPhoto {
    std::string name; ///< Relative to the label file's photos.
    int width = 0;
    int height = 0;
    Chains chains;
};

} // namespace chainlook
