#pragma once

#include "training/jobs/render_options.h"

namespace chainlook {

/// Writes the photos and, last, their COCO labels. Progress goes to standard error.
void renderFolder(const RenderOptions& options);

} // namespace chainlook
