#pragma once

#include "training/engine/detections.h"

namespace chainlook {

/// Lowers the scores of finds that are more likely other parts of instruments found elsewhere: lower rings, looped jaws
/// and curved tips. Those lie in line with the crests of a row that is longer or surer than their own. What is left of
/// a sure one makes a doubt.
Detections withoutOtherParts(Detections instruments);

} // namespace chainlook
