#pragma once

#include "dataset/formats/labelled_photo.h"

namespace chainlook {

constexpr std::string_view cocoFileName = "_annotations.coco.json";

/// Beside the standard keys, each annotation has `chain` and `order`, and `ring` where that is known.
void writeCoco(const fs::path& folder, const std::vector<LabelledPhoto>& photos, std::string_view caption);

} // namespace chainlook
