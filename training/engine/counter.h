#pragma once

#include "dataset/geometry/doubt.h"
#include "dataset/geometry/stroke.h"
#include "training/engine/looks.h"
#include "training/jobs/explanation.h"

#include <functional>

namespace chainlook {

/// Finds crests in an 8-bit BGR image, helped by any marks in it that are known. For `compact`, its sides are multiples
/// of 16. `notes`, unless it is null, receives the network's attention.
using Detector = std::function<Detections(const cv::Mat& image, const Marks& exemplars, Explanation* notes)>;

/// Divide and conquer: a first look at the whole photo finds the rows and their scale, and a second looks at each row
/// alone, at the one ring width that the model knows best.
class Counter {
public:
    using Resize = std::function<cv::Mat(const cv::Mat& photo, cv::Size size)>;

    /// Only the `paper` preset needs `resize`.
    Counter(Detector detector, model::Description model, Resize resize = {})
        : m_detector(std::move(detector)), m_model(std::move(model)), m_resize(std::move(resize)) {}

    [[nodiscard]] const model::Description& model() const { return m_model; }
    /// Every candidate instrument, however weak.
    [[nodiscard]] Detections candidates(PhotoPyramid& photo, const Marks& exemplars = {},
                                        Explanation* notes = nullptr) const;
    [[nodiscard]] Proposal count(const cv::Mat& photo, const Marks& exemplars = {}, Explanation* notes = nullptr) const;
    /// Every candidate near a stroke, where a person says that there is a row.
    [[nodiscard]] Marks findAlong(const cv::Mat& photo, const Stroke& stroke) const;

private:
    [[nodiscard]] Detections look(PhotoPyramid& photo, const View& view, const Marks& exemplars,
                                  Explanation* notes = nullptr) const;
    /// The `paper` preset's one look.
    [[nodiscard]] Detections lookAtWhole(PhotoPyramid& photo, const Marks& exemplars,
                                         Explanation* notes = nullptr) const;
    [[nodiscard]] Detections glimpse(PhotoPyramid& photo, const Marks& exemplars, Explanation* notes = nullptr) const;
    [[nodiscard]] Detections lookAtRow(PhotoPyramid& photo, const Detections& group, const Marks& exemplars,
                                       const std::function<bool(Point)>& owns, Explanation* notes = nullptr) const;
    [[nodiscard]] Detections merged(const Detections& detections) const;
    [[nodiscard]] Detections instrumentsOf(const Detections& crests) const;

    Detector m_detector;
    model::Description m_model;
    Resize m_resize;
};

} // namespace chainlook
