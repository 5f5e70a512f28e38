#pragma once

#include "training/studies/evaluation.h"
#include "widgets/canvas/overlay.h"
#include "widgets/common/plot.h"

namespace chainlook {

/// Pictures that set a prediction against the truth. Any thread may paint them.

constexpr const char* comparisonLegend = "□ true   ○ predicted   ▣ miss   ✕ extra   ◎ double";

/// White squares, joined by dashes.
void paintTruth(QPainter& painter, const Chains& truth, const Viewport& view);
void paintMistakes(QPainter& painter, const Mistakes& mistakes, const Viewport& view);
/// Beside each gap, a bar as long as the gap's error is large: to one side for too wide, to the other for too narrow.
void paintGapErrors(QPainter& painter, const Mistakes& mistakes, const Viewport& view);

/// The part of the photo that holds the mistakes, with them marked.
QImage mistakePicture(const PhotoResult& result, const PhotoShelf& shelf, QSize size);
/// "43 counted, 42 true: 1 double".
QString verdictText(int counted, int truth, const Mistakes& mistakes);

/// Each has a point a photo, in the evaluation's order.
Chart countsChart(const Evaluation& evaluation);
Chart densityChart(const Evaluation& evaluation);

} // namespace chainlook
