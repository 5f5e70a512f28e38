#pragma once

#include "dataset/formats/source.h"

namespace chainlook {

/// Reads a folder, a label file or a photo, and finds the formats itself. In a folder, photos that no label file covers
/// come as unlabelled. Nothing in the source is changed.
Source readSource(const fs::path& path);

} // namespace chainlook
