#pragma once

#include "dataset/photos/photo.h"

namespace chainlook {

/// The work behind `decodePreview`. Its errors give the cause but not the file.
Preview decodeByContent(std::string_view bytes, int side);

} // namespace chainlook
