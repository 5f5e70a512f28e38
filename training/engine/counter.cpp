#include "training/engine/counter.h"

#include "dataset/geometry/point_index.h"
#include "dataset/geometry/rings.h"
#include "training/engine/photo_quality.h"
#include "training/engine/verdict.h"

#include <numbers>

namespace chainlook {
namespace {

constexpr double negligibleScore = 0.02;
constexpr int mostAdjustments = 3;

Detections confident(Detections detections) {
    std::erase_if(detections, [](const Detection& found) { return found.mark.score < 0.3; });
    return detections;
}

/// Whether `view` showed what it found at about the right scale and angle, and with room to spare.
bool isSettled(const View& view, const View& ideal, const Detections& found) {
    return std::abs(std::log(view.scale / ideal.scale)) < 0.16 && std::abs(std::sin(view.angle - ideal.angle)) < 0.45 &&
           std::ranges::all_of(
               found,
               [&](const Detection& one) {
                   return view.holds(view.toView(one.mark.centre), 3.5 * ringOf(one.mark).width * view.scale);
               });
}

} // namespace

Detections Counter::look(PhotoPyramid& photo, const View& view) const {
    const std::vector<View> pieces = tiles(view);
    const cv::Rect2d frame({}, cv::Size2d(photo.size()));
    Detections all;
    for (const View& piece : pieces) {
        for (Detection found : m_detector(photo.cut(piece))) {
            found.mark = piece.toPhoto(found.mark);
            const Point at = found.mark.centre;
            // Pieces overlap by a ring width at their seams, and merging makes one of what both found there.
            const double slack = ringOf(found.mark).width;
            const bool owned = std::ranges::all_of(pieces, [&](const View& other) {
                return distance(at, piece.centre) <= distance(at, other.centre) + slack;
            });
            if (owned && found.mark.score >= negligibleScore && frame.contains(cv::Point2d(at.x, at.y))) {
                all.push_back(found);
            }
        }
    }
    return mergeDuplicates(all);
}

Detections Counter::lookAtRow(PhotoPyramid& photo, const Detections& group,
                              const std::function<bool(Point)>& owns) const {
    const auto lookAtOwn = [&](const View& view) {
        Detections found = look(photo, view);
        std::erase_if(found, [&](const Detection& one) { return !owns(one.mark.centre); });
        return found;
    };
    View view = secondLook(group, m_model);
    Detections found = lookAtOwn(view);
    for (int adjustment = 0;; ++adjustment) {
        const Detections sure = confident(found);
        if (sure.empty()) {
            return found;
        }
        const View ideal = secondLook(sure, m_model);
        if (adjustment == mostAdjustments || isSettled(view, ideal, sure)) {
            view = ideal;
            break;
        }
        view = ideal;
        found = lookAtOwn(view);
    }
    // The mirror image is a second opinion.
    view.angle += std::numbers::pi;
    view.mirrored = true;
    return fuseLooks(found, lookAtOwn(view), 1);
}

Detections Counter::candidates(PhotoPyramid& photo) const {
    const std::vector<Detections> groups = groupRows(look(photo, firstLook(photo.size())));
    std::vector<Point> seeds;
    std::vector<size_t> groupOfSeed;
    for (size_t g = 0; g < groups.size(); ++g) {
        for (const Detection& seed : groups[g]) {
            seeds.push_back(seed.mark.centre);
            groupOfSeed.push_back(g);
        }
    }
    // Views may overlap, but each point has one owner: the group of the nearest seed.
    const PointIndex index(seeds);
    Detections all;
    for (size_t g = 0; g < groups.size(); ++g) {
        const Detections found =
            lookAtRow(photo, groups[g], [&](Point at) { return groupOfSeed[index.nearest(at, 1).front()] == g; });
        all.insert(all.end(), found.begin(), found.end());
    }
    return joinFlatRings(mergeDuplicates(all));
}

Proposal Counter::count(const cv::Mat& photo) const {
    PhotoPyramid pyramid(photo);
    Proposal proposal = verdict(candidates(pyramid), m_model.threshold,
                                {static_cast<double>(photo.cols), static_cast<double>(photo.rows)});
    proposal.warnings = photoWarnings(pyramid, proposal.chains);
    return proposal;
}

} // namespace chainlook
