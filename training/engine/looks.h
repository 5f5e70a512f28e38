#pragma once

#include "dataset/photos/view.h"
#include "model/config.h"
#include "training/engine/detections.h"

namespace chainlook {

/// The scale of the first look at a photo of `size`.
double firstLookScale(cv::Size size, const model::Description& model);
View firstLook(cv::Size size, const model::Description& model, double shrink = 1);

/// Divides detections into groups that lie together, and drops groups too faint for a second look.
std::vector<Detections> groupRows(const Detections& detections);

/// A view of the group with room around it, at the model's own ring width, and turned so that the crests stand upright.
View secondLook(const Detections& group, const model::Description& model);

/// The mirror image of `view`, somewhat larger. It errs in other places, and shows more of rings that are mostly
/// hidden.
View secondOpinion(View view);

/// Overlapping pieces of a view, small enough to bound memory. A point belongs to the piece whose centre is nearest.
std::vector<View> tiles(const View& view);

} // namespace chainlook
