#include "dataset/photos/view.h"

#include <opencv2/imgproc.hpp>

namespace chainlook {
namespace {

template <typename Map>
Mark mapped(Mark mark, const Map& map) {
    const Point centre = map(mark.centre);
    const auto turn = [&](Point step) { return map(mark.centre + step) - centre; };
    const Point across = turn({mark.w, 0});
    const Point down = turn({0, mark.h});
    if (mark.ring) {
        const Point crest = direction(turn(heading(mark.ring->angle)));
        const Point metal = turn(perpendicular(heading(mark.ring->angle)) * mark.ring->width);
        mark.ring = Ring{.angle = angleOf(crest),
                         .width = std::abs(dot(metal, perpendicular(crest))),
                         .reach = turn(mark.ring->reach)};
    }
    return {.centre = centre,
            .w = length({across.x, down.x}),
            .h = length({across.y, down.y}),
            .score = mark.score,
            .ring = mark.ring};
}

} // namespace

Point View::toView(Point inPhoto) const {
    const Point offset = (inPhoto - centre) * scale;
    const Point axis = heading(angle);
    return {size.width / 2.0 + dot(offset, axis),
            size.height / 2.0 + dot(offset, perpendicular(axis)) * (mirrored ? -stretch : stretch)};
}

Point View::toPhoto(Point inView) const {
    const Point axis = heading(angle);
    return centre + (axis * (inView.x - size.width / 2.0) +
                     perpendicular(axis) * ((inView.y - size.height / 2.0) / (mirrored ? -stretch : stretch))) *
                        (1 / scale);
}

Mark View::toView(const Mark& mark) const {
    return mapped(mark, [&](Point point) { return toView(point); });
}

Mark View::toPhoto(const Mark& mark) const {
    return mapped(mark, [&](Point point) { return toPhoto(point); });
}

bool View::holds(Point inView, double margin) const {
    return std::min({inView.x, inView.y, size.width - inView.x, size.height - inView.y}) >= margin;
}

cv::Mat PhotoPyramid::cut(const View& view) {
    size_t level = 0;
    for (; std::ldexp(view.scale, static_cast<int>(level)) < 0.6 &&
           std::min(m_levels[level].cols, m_levels[level].rows) >= 2;
         ++level) {
        if (level + 1 < m_levels.size()) {
            continue;
        }
        const cv::Mat& last = m_levels.back();
        cv::Mat half;
        cv::resize(last({0, 0, last.cols / 2 * 2, last.rows / 2 * 2}), half, last.size() / 2, 0, 0, cv::INTER_AREA);
        m_levels.push_back(half);
    }
    const double shrink = std::ldexp(1.0, static_cast<int>(level));
    // OpenCV puts a pixel's centre, not its corner, at whole coordinates.
    const auto source = [&](double x, double y) {
        return view.toPhoto(Point{x + 0.5, y + 0.5}) * (1 / shrink) - Point{0.5, 0.5};
    };
    const Point origin = source(0, 0);
    const Point across = source(1, 0) - origin;
    const Point down = source(0, 1) - origin;
    cv::Mat result;
    cv::warpAffine(m_levels[level], result, cv::Matx23d(across.x, down.x, origin.x, across.y, down.y, origin.y),
                   view.size, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_CONSTANT, cv::Scalar::all(114));
    return result;
}

} // namespace chainlook
