#pragma once

#include "dataset/curation/progress.h"

#include <string>

namespace chainlook {

/// Shows progress where standard error is a terminal, and from now on makes Ctrl+C stop the work cleanly.
Progress terminalProgress(const std::string& what);

} // namespace chainlook
