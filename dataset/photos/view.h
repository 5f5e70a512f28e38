#pragma once

#include "dataset/geometry/mark.h"

#include <opencv2/core.hpp>

namespace chainlook {

/// A turned, scaled and perhaps mirrored window onto a photo.
struct View {
    Point centre;       ///< In the photo.
    double angle = 0;   ///< The direction in the photo of the view's x axis.
    double scale = 1;   ///< View pixels for each photo pixel.
    double stretch = 1; ///< A further scale along the view's y axis alone.
    bool mirrored = false;
    cv::Size size;

    [[nodiscard]] Point toView(Point inPhoto) const;
    [[nodiscard]] Point toPhoto(Point inView) const;
    /// Boxes stay upright, so their sides are exact only for squares and for quarter turns.
    [[nodiscard]] Mark toView(const Mark& mark) const;
    [[nodiscard]] Mark toPhoto(const Mark& mark) const;
    /// Whether a point of the view lies at least `margin` inside it.
    [[nodiscard]] bool holds(Point inView, double margin = 0) const;
};

/// A photo and its halvings, from which views are cut without aliasing. The halvings are made when first needed.
class PhotoPyramid {
public:
    explicit PhotoPyramid(cv::Mat photo) : m_levels{std::move(photo)} {}

    [[nodiscard]] cv::Size size() const { return m_levels.front().size(); }
    [[nodiscard]] const cv::Mat& whole() const { return m_levels.front(); }
    /// What lies outside the photo is mid-grey.
    cv::Mat cut(const View& view);

private:
    std::vector<cv::Mat> m_levels;
};

} // namespace chainlook
