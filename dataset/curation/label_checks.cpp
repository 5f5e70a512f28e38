#include "dataset/curation/label_checks.h"

#include "dataset/geometry/pairing.h"
#include "dataset/geometry/point_index.h"

#include <span>

namespace chainlook {
namespace {

constexpr double sureScore = 0.85;
/// How many times larger or smaller than its neighbours a box must be, in its longer side, to be odd.
constexpr double oddRatio = 3;

bool areDoubles(const Mark& a, const Mark& b) {
    const Point apart = a.centre - b.centre;
    const bool alike = std::max(a.w * a.h, b.w * b.h) <= 2.5 * std::min(a.w * a.h, b.w * b.h);
    // Boxes around leaning books overlap far and are still two books, so the shorter side sets the reach.
    return alike && length(apart) < 0.3 * std::min({a.w, a.h, b.w, b.h}) &&
           length(apart) < 0.02 * std::max(a.w, a.h) + 4;
}

void checkGeometry(const PhotoRecord& photo, const Marks& marks, std::vector<Finding>& findings) {
    const PointIndex index(centres(marks));
    for (int i = 0; i < std::ssize(marks); ++i) {
        const Mark& mark = marks[i];
        const std::vector<int> around = index.nearest(mark.centre, 9);
        std::vector<double> sides(around.size());
        std::ranges::transform(around, sides.begin(), [&](int j) { return std::max(marks[j].w, marks[j].h); });
        const double ratio = std::max(mark.w, mark.h) / median(sides);
        if (std::ranges::any_of(around, [&](int j) { return j < i && areDoubles(mark, marks[j]); })) {
            findings.push_back({photo.id, Finding::Kind::Doubled, mark});
        }
        if (std::min({mark.centre.x, mark.centre.y, photo.file.width - mark.centre.x,
                      photo.file.height - mark.centre.y}) < 0) {
            findings.push_back({photo.id, Finding::Kind::Outside, mark});
        }
        if (std::min(mark.w, mark.h) < 1 || (around.size() > 2 && (ratio > oddRatio || ratio < 1 / oddRatio))) {
            findings.push_back({photo.id, Finding::Kind::OddSize, mark});
        }
    }
}

void checkAgainstModel(PhotoId photo, const Marks& marks, const Proposal& proposal, std::vector<Finding>& findings) {
    const Marks proposed = flatten(proposal.chains);
    const std::vector<int> partners = pairMarks(marks, proposed);
    for (int j = 0; j < std::ssize(proposed); ++j) {
        if (proposed[j].score >= sureScore && std::ranges::count(partners, j) == 0) {
            findings.push_back({photo, Finding::Kind::Unmarked, proposed[j]});
        }
    }
    // A model that finds few of the marks does not know this kind of photo, and its silence means nothing.
    if (proposal.needsReview() || 4 * std::ranges::count(partners, -1) > std::ssize(marks)) {
        return;
    }
    for (size_t i = 0; i < marks.size(); ++i) {
        if (partners[i] < 0) {
            findings.push_back({photo, Finding::Kind::Unseen, marks[i]});
        }
    }
}

} // namespace

std::string_view describe(Finding::Kind kind) {
    return std::to_array<std::string_view>({"Two marks in one place", "A mark outside the photo",
                                            "A box of an odd size", "The model is sure of an unmarked handle",
                                            "The model sees no handle at a mark"})
        .at(static_cast<size_t>(kind));
}

std::vector<Finding> checkLabels(const PhotoRecord& photo, const Chains& chains,
                                 const std::optional<Proposal>& proposal) {
    const Marks marks = flatten(chains);
    std::vector<Finding> findings;
    checkGeometry(photo, marks, findings);
    if (proposal && photo.status == Status::Approved) {
        checkAgainstModel(photo.id, marks, *proposal, findings);
    }
    return findings;
}

std::vector<Finding> checkDataset(const Project& project, const Progress& progress) {
    const std::vector<PhotoRecord> photos = project.photos(Collection::Dataset);
    std::vector<Finding> findings;
    inStretches(photos.size(), progress, [&](size_t from, size_t to) {
        for (const PhotoRecord& photo : std::span(photos).subspan(from, to - from)) {
            if (photo.status >= Status::Edited) {
                std::ranges::copy(checkLabels(photo, project.labels(photo.id).chains, project.proposal(photo.id)),
                                  std::back_inserter(findings));
            }
        }
    });
    return findings;
}

} // namespace chainlook
