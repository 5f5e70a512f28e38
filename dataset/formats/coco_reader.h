#pragma once

#include "dataset/formats/source.h"

namespace chainlook {

std::vector<SourcePhoto> readCoco(const fs::path& file);

} // namespace chainlook
