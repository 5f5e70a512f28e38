#pragma once

#include "dataset/geometry/doubt.h"
#include "training/engine/looks.h"

#include <functional>

namespace chainlook {

/// Finds crests in an 8-bit BGR image whose sides are multiples of 16.
using Detector = std::function<Detections(const cv::Mat& image)>;

/// Divide and conquer: a first look at the whole photo finds the rows and their scale, and a second looks at each row
/// alone, at the one ring width that the model knows best.
class Counter {
public:
    Counter(Detector detector, model::Description model) : m_detector(std::move(detector)), m_model(std::move(model)) {}

    [[nodiscard]] const model::Description& model() const { return m_model; }
    /// Every candidate instrument, however weak.
    [[nodiscard]] Detections candidates(PhotoPyramid& photo) const;
    [[nodiscard]] Proposal count(const cv::Mat& photo) const;

private:
    [[nodiscard]] Detections look(PhotoPyramid& photo, const View& view) const;
    [[nodiscard]] Detections lookAtRow(PhotoPyramid& photo, const Detections& group,
                                       const std::function<bool(Point)>& owns) const;

    Detector m_detector;
    model::Description m_model;
};

} // namespace chainlook
