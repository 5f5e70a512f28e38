#include "training/engine/photo_quality.h"

#include "dataset/geometry/rings.h"
#include "training/engine/looks.h"

#include <opencv2/imgproc.hpp>

namespace chainlook {
namespace {

constexpr double darkestHighlights = 45;
constexpr double narrowestRing = 4;
constexpr double leastSharpness = 0.2;
constexpr double patchRingWidth = 6;
constexpr size_t mostPatches = 9;

cv::Mat greyView(PhotoPyramid& photo, const View& view) {
    cv::Mat grey;
    cv::cvtColor(photo.cut(view), grey, cv::COLOR_BGR2GRAY);
    return grey;
}

/// The share of the strongest edges' slope that a slight further blur takes away. A blurred image has little to lose.
double sharpness(const cv::Mat& grey) {
    const auto energy = [&](double blur) {
        cv::Mat smooth;
        grey.convertTo(smooth, CV_32F);
        cv::GaussianBlur(smooth, smooth, {}, blur);
        cv::Mat dx;
        cv::Mat dy;
        cv::Sobel(smooth, dx, CV_32F, 1, 0);
        cv::Sobel(smooth, dy, CV_32F, 0, 1);
        const cv::Mat squared = dx.mul(dx) + dy.mul(dy);
        return std::pow(squared.dot(squared), 0.25);
    };
    return 1 - energy(1.6) / (energy(0.6) + 1e-6);
}

} // namespace

std::vector<Warning> photoWarnings(PhotoPyramid& photo, const Chains& chains) {
    // The overview lies inside the photo, so that the grey around it does not count.
    View overview = firstLook(photo.size(), {});
    overview.size = {std::max(1, static_cast<int>(photo.size().width * overview.scale) - 2),
                     std::max(1, static_cast<int>(photo.size().height * overview.scale) - 2)};
    const cv::Mat whole = greyView(photo, overview);

    const Marks marks = flatten(chains);
    std::vector<double> sharp;
    for (size_t i = 0; i < marks.size(); i += 1 + marks.size() / mostPatches) {
        const Ring ring = ringOf(marks[i]);
        sharp.push_back(sharpness(greyView(photo, {.centre = marks[i].centre + ring.reach,
                                                   .scale = std::min(patchRingWidth / ring.width, 1.0),
                                                   .size = {48, 48}})));
    }
    std::vector<double> packedWidths;
    for (const Chain& chain : chains) {
        for (size_t i = 1; i < chain.size(); ++i) {
            packedWidths.push_back(ringOf(chain[i]).width);
        }
    }

    std::vector<Warning> warnings;
    if ((marks.empty() ? sharpness(whole) : median(sharp)) < leastSharpness) {
        warnings.push_back(Warning::Blurred);
    }
    if (cv::countNonZero(whole > darkestHighlights) < whole.size().area() / 50) {
        warnings.push_back(Warning::Dark);
    }
    if (!packedWidths.empty() && median(packedWidths) < narrowestRing) {
        warnings.push_back(Warning::Distant);
    }
    return warnings;
}

} // namespace chainlook
