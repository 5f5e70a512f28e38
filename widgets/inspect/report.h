#pragma once

#include "training/studies/ablation.h"

namespace chainlook {

/// HTML pages that hold their own pictures, and load nothing. They need a GUI application object, for its fonts.

std::string evaluationReport(const Evaluation& evaluation, const PhotoShelf& shelf);
std::string ablationReport(const std::vector<AblationRow>& rows, const PhotoShelf& shelf);

} // namespace chainlook
