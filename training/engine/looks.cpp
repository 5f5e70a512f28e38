#include "training/engine/looks.h"

#include "dataset/geometry/disjoint_sets.h"
#include "dataset/geometry/point_index.h"
#include "dataset/geometry/rings.h"

#include <numbers>

namespace chainlook {
namespace {

constexpr double faintestSeed = 0.06;
constexpr double faintestRow = 0.35;
/// In ring widths: how far apart the marks of a group may be, and how much a second look shows around them.
constexpr double groupReach = 9;
constexpr double lookMargin = 7.5;
/// Flat instruments are looked at smaller, so that both rings are in sight of each other.
constexpr double flatShrink = 0.45;
constexpr double opinionZoom = 1.25;
constexpr int tileSide = 1344;
constexpr int tileOverlap = 192;

int roundUp(double pixels) {
    return std::max(32, static_cast<int>(std::ceil(pixels / 16)) * 16);
}

/// The direction across the crests, on average.
double rowAngle(const Detections& group) {
    Point sum;
    for (const Detection& found : group) {
        sum = sum + heading(2 * ringOf(found.mark).angle) * found.mark.score;
    }
    return angleOf(sum) / 2 + std::numbers::pi / 2;
}

} // namespace

double firstLookScale(cv::Size size, const model::Description& model) {
    return std::min(model.lookSide / std::max(size.width, size.height), 1.25);
}

View firstLook(cv::Size size, const model::Description& model, double shrink) {
    const double scale = firstLookScale(size, model) * shrink;
    return {.centre = {size.width / 2.0, size.height / 2.0},
            .scale = scale,
            .size = {roundUp(size.width * scale), roundUp(size.height * scale)}};
}

std::vector<Detections> groupRows(const Detections& detections) {
    Detections seeds = detections;
    std::erase_if(seeds, [](const Detection& found) { return found.mark.score < faintestSeed; });
    const PointIndex index(centres(marksOf(seeds)));
    DisjointSets sets(seeds.size());
    for (int i = 0; i < std::ssize(seeds); ++i) {
        const Ring ring = ringOf(seeds[i].mark);
        const bool flat = seeds[i].flat > 0.5;
        const double reach = std::max(groupReach * ring.width, flat ? 3 * length(ring.reach) : 0);
        for (const int j : index.within(seeds[i].mark.centre, reach)) {
            if ((seeds[j].flat > 0.5) == flat ||
                distance(seeds[i].mark.centre, seeds[j].mark.centre) < 4 * ring.width) {
                sets.join(i, j);
            }
        }
    }
    std::vector<Detections> groups;
    for (const std::vector<int>& set : sets.sets()) {
        if (std::ranges::none_of(set, [&](int i) { return seeds[i].mark.score >= faintestRow; })) {
            continue;
        }
        groups.emplace_back();
        for (const int i : set) {
            groups.back().push_back(seeds[i]);
        }
    }
    return groups;
}

View secondLook(const Detections& group, const model::Description& model) {
    double logWidth = 0;
    double flat = 0;
    double weight = 0;
    for (const Detection& found : group) {
        logWidth += found.mark.score * std::log(ringOf(found.mark).width);
        flat += found.mark.score * found.flat;
        weight += found.mark.score;
    }
    const double width = std::exp(logWidth / weight);
    const bool liesFlat = flat / weight > 0.6;
    View view{.angle = model.turnLooks ? rowAngle(group) : 0,
              .scale = model.lookWidth * (liesFlat ? flatShrink : 1) / width};

    cv::Rect2d bounds;
    const auto include = [&](Point point, double margin) {
        const Point at = view.toView(point);
        bounds |= cv::Rect2d(at.x - margin * view.scale, at.y - margin * view.scale, 2 * margin * view.scale,
                             2 * margin * view.scale);
    };
    for (const Detection& found : group) {
        const double margin =
            std::max({lookMargin * width / (liesFlat ? flatShrink : 1), 0.75 * found.mark.w, 0.75 * found.mark.h});
        include(found.mark.centre, margin);
        if (liesFlat) {
            include(found.mark.centre + ringOf(found.mark).reach * 2, margin);
        }
    }
    view.centre = view.toPhoto(Point{bounds.x + bounds.width / 2, bounds.y + bounds.height / 2});
    view.size = {roundUp(bounds.width), roundUp(bounds.height)};
    return view;
}

View secondOpinion(View view) {
    view.angle += std::numbers::pi;
    view.mirrored = true;
    view.scale *= opinionZoom;
    view.size = {roundUp(view.size.width * opinionZoom - 8), roundUp(view.size.height * opinionZoom - 8)};
    return view;
}

std::vector<View> tiles(const View& view) {
    const auto pieces = [](int side) {
        return side <= tileSide ? 1 : (side - tileOverlap - 1) / (tileSide - tileOverlap) + 1;
    };
    const cv::Size grid(pieces(view.size.width), pieces(view.size.height));
    const Point step{static_cast<double>(view.size.width - tileOverlap) / grid.width,
                     static_cast<double>(view.size.height - tileOverlap) / grid.height};
    std::vector<View> all;
    for (int row = 0; row < grid.height; ++row) {
        for (int column = 0; column < grid.width; ++column) {
            View tile = view;
            tile.size = {roundUp(step.x + tileOverlap), roundUp(step.y + tileOverlap)};
            tile.centre = view.toPhoto(
                Point{(column + 0.5) * step.x + tileOverlap / 2.0, (row + 0.5) * step.y + tileOverlap / 2.0});
            all.push_back(tile);
        }
    }
    return all;
}

} // namespace chainlook
