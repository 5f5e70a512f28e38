#pragma once

#include "dataset/files/files.h"

namespace chainlook {

/// A photo that every tool reads as Chainlook does, upright, and that holds no EXIF, GPS or other metadata. Its pixels
/// are encoded again only where that cannot be avoided, and the format may then change.
std::string cleanCopy(std::string bytes, const fs::path& source);

} // namespace chainlook
