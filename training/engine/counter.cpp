#include "training/engine/counter.h"

#include "dataset/formats/writers.h"
#include "dataset/geometry/point_index.h"
#include "dataset/geometry/rings.h"
#include "training/engine/photo_quality.h"
#include "training/engine/rivals.h"
#include "training/engine/verdict.h"

namespace chainlook {
namespace {

constexpr double negligibleScore = 0.01;
constexpr double closeUpShrink = 0.4;
constexpr double narrowestCloseUp = 2.6; // Pixels of the smaller look.
constexpr int mostAdjustments = 2;
/// How far, as a factor, looking again may take the scale from what the first look found.
constexpr double mostRescaling = 2.2;

Detections confident(Detections detections) {
    std::erase_if(detections, [](const Detection& found) { return found.mark.score < 0.3; });
    return detections;
}

/// If the first look was sure of anything in the group, that alone, just too weak to count.
Detections asDoubt(const Detections& group, double threshold) {
    Detection best = std::ranges::max(group, {}, [](const Detection& found) { return found.mark.score; });
    if (best.mark.score < threshold) {
        return {};
    }
    best.mark.score = 0.8 * threshold;
    return {best};
}

/// Adds what the network noted in `view` to `notes`.
void noteInPhoto(Explanation seen, const View& view, Explanation& notes) {
    for (const AttentionLink& link : seen.attention) {
        notes.attention.push_back({link.layer, view.toPhoto(link.from), view.toPhoto(link.to), link.weight});
    }
    for (HeatMap* map : {&seen.text, &seen.prompts}) {
        map->topLeft = view.toPhoto(map->topLeft);
        map->bottomRight = view.toPhoto(map->bottomRight);
    }
    notes.text = std::move(seen.text);
    notes.prompts = std::move(seen.prompts);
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

Detections Counter::merged(const Detections& detections) const {
    return m_model.postProcess ? mergeDuplicates(detections) : detections;
}

Detections Counter::instrumentsOf(const Detections& crests) const {
    // Other things that a model may have learned, such as books on shelves, do lie in line with each other.
    const Detections instruments = joinFlatRings(crests);
    return m_model.caption == defaultCaption && m_model.turnLooks ? withoutOtherParts(instruments) : instruments;
}

Detections Counter::look(PhotoPyramid& photo, const View& view, const Marks& exemplars, Explanation* notes) const {
    const std::vector<View> pieces = tiles(view);
    const cv::Rect2d frame({}, cv::Size2d(photo.size()));
    Detections all;
    for (const View& piece : pieces) {
        Marks inSight;
        for (const Mark& exemplar : exemplars) {
            if (piece.holds(piece.toView(exemplar.centre))) {
                inSight.push_back(piece.toView(exemplar));
            }
        }
        Explanation seen;
        for (Detection found : m_detector(photo.cut(piece), inSight, notes != nullptr ? &seen : nullptr)) {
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
        if (notes != nullptr) {
            noteInPhoto(std::move(seen), piece, *notes);
        }
    }
    if (notes != nullptr) {
        notes->beforeMerging = marksOf(all);
    }
    return merged(all);
}

Detections Counter::lookAtWhole(PhotoPyramid& photo, const Marks& exemplars, Explanation* notes) const {
    const cv::Size size = photo.size();
    const double scale = model::paperScale(size.width, size.height, m_model.lookSide, m_model.lookSide);
    const cv::Size resized(std::max(cvRound(size.width * scale), 1), std::max(cvRound(size.height * scale), 1));
    const double across = static_cast<double>(resized.width) / size.width;
    const View view{.centre = {size.width / 2.0, size.height / 2.0},
                    .scale = across,
                    .stretch = resized.height / (across * size.height),
                    .size = resized};
    Marks shown(exemplars.size());
    std::ranges::transform(exemplars, shown.begin(), [&](const Mark& mark) { return view.toView(mark); });
    Explanation seen;
    Detections found = m_detector(m_resize(photo.whole(), resized), shown, notes != nullptr ? &seen : nullptr);
    std::erase_if(found, [](const Detection& one) { return one.mark.score < negligibleScore; });
    for (Detection& one : found) {
        one.mark = view.toPhoto(one.mark);
    }
    if (notes != nullptr) {
        noteInPhoto(std::move(seen), view, *notes);
        notes->firstLook = notes->beforeMerging = marksOf(found);
    }
    return m_model.postProcess ? mergeDuplicates(found, /*pool=*/false) : found;
}

/// The first look, and a much smaller one for rings and open instruments that are too large for the first.
Detections Counter::glimpse(PhotoPyramid& photo, const Marks& exemplars, Explanation* notes) const {
    Detections found = look(photo, firstLook(photo.size(), m_model), exemplars, notes);
    const View small = firstLook(photo.size(), m_model, closeUpShrink);
    for (const Detection& large : look(photo, small, exemplars)) {
        if (ringOf(large.mark).width * small.scale > narrowestCloseUp) {
            found.push_back(large);
        }
    }
    return found;
}

Detections Counter::lookAtRow(PhotoPyramid& photo, const Detections& group, const Marks& exemplars,
                              const std::function<bool(Point)>& owns, Explanation* notes) const {
    Explanation last;
    const auto lookAtOwn = [&](const View& view) {
        last = {};
        Detections found = look(photo, view, exemplars, notes != nullptr ? &last : nullptr);
        std::erase_if(found, [&](const Detection& one) { return !owns(one.mark.centre); });
        return found;
    };
    const View first = secondLook(group, m_model);
    View view = first;
    Detections found = lookAtOwn(view);
    for (int adjustment = 0;; ++adjustment) {
        const Detections sure = confident(found);
        if (sure.empty()) {
            return found;
        }
        const View ideal = secondLook(sure, m_model);
        // Enlarged far enough, a weave looks like rings. A row that the looks size so differently is no row.
        if (ideal.scale > mostRescaling * first.scale) {
            return asDoubt(group, m_model.threshold);
        }
        const bool done = adjustment == mostAdjustments || isSettled(view, ideal, sure);
        view = ideal;
        if (done) {
            break;
        }
        found = lookAtOwn(view);
    }
    if (notes != nullptr) {
        std::ranges::copy_if(last.beforeMerging, std::back_inserter(notes->beforeMerging),
                             [&](const Mark& mark) { return owns(mark.centre); });
        std::ranges::copy_if(last.attention, std::back_inserter(notes->attention),
                             [&](const AttentionLink& link) { return owns(link.from); });
    }
    return fuseLooks(found, lookAtOwn(secondOpinion(view)));
}

Detections Counter::candidates(PhotoPyramid& photo, const Marks& exemplars, Explanation* notes) const {
    if (m_model.config.paper) {
        return lookAtWhole(photo, exemplars, notes);
    }
    Detections glimpsed = glimpse(photo, exemplars, notes);
    const auto firstCount = [&] { return instrumentsOf(merged(glimpsed)); };
    if (notes != nullptr) {
        notes->firstLook = marksAbove(firstCount(), 0);
    }
    if (!m_model.secondLook) {
        return firstCount();
    }
    if (notes != nullptr) {
        notes->beforeMerging.clear();
        notes->attention.clear();
    }
    for (const Mark& exemplar : exemplars) {
        glimpsed.push_back({exemplar});
    }
    const std::vector<Detections> groups = groupRows(glimpsed);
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
        const Detections found = lookAtRow(
            photo, groups[g], exemplars, [&](Point at) { return groupOfSeed[index.nearest(at, 1).front()] == g; },
            notes);
        all.insert(all.end(), found.begin(), found.end());
    }
    return instrumentsOf(withSupport(merged(all), glimpsed));
}

Proposal Counter::count(const cv::Mat& photo, const Marks& exemplars, Explanation* notes) const {
    PhotoPyramid pyramid(photo);
    const Detections found = candidates(pyramid, exemplars, notes);
    if (notes != nullptr) {
        notes->candidates = marksAbove(found, 0);
    }
    Proposal proposal =
        verdict(found, m_model.threshold, {static_cast<double>(photo.cols), static_cast<double>(photo.rows)});
    proposal.warnings = photoWarnings(pyramid, proposal.chains);
    if (m_model.config.paper && countMarks(proposal.chains) >= m_model.config.paper->queries * 4 / 5) {
        proposal.warnings.push_back(Warning::Crowded);
    }
    return proposal;
}

Marks Counter::findAlong(const cv::Mat& photo, const Stroke& stroke) const {
    PhotoPyramid pyramid(photo);
    if (m_model.config.paper) {
        return marksAbove(lookAtWhole(pyramid, {}), 2 * negligibleScore);
    }
    Detections group = glimpse(pyramid, {});
    std::erase_if(group, [&](const Detection& found) { return !stroke.crosses(found.mark); });
    // Faint stand-ins make the view take in the whole stroke, and set its scale where the first look saw nothing.
    constexpr int standIns = 24;
    const double step = stroke.length() / standIns;
    for (int i = 0; i <= standIns; ++i) {
        const Point at = stroke.at(i * step);
        const Ring ring{.angle = angleOf(perpendicular(stroke.at((i + 1) * step) - at)), .width = std::max(step, 3.0)};
        group.push_back({{.centre = at, .score = 1e-3, .ring = ring}});
    }
    return marksAbove(joinFlatRings(lookAtRow(pyramid, group, {}, [](Point) { return true; })), 2 * negligibleScore);
}

} // namespace chainlook
