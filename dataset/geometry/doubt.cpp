#include "dataset/geometry/doubt.h"

#include "dataset/geometry/rings.h"

#include <algorithm>

namespace chainlook {
namespace {

/// The step from each mark to the next, across the crests, in ring widths.
std::vector<double> steps(const Chain& chain) {
    std::vector<double> all;
    for (size_t i = 0; i + 1 < chain.size(); ++i) {
        all.push_back((std::abs(offsetInRings(chain[i], chain[i + 1].centre).x) +
                       std::abs(offsetInRings(chain[i + 1], chain[i].centre).x)) /
                      2);
    }
    return all;
}

} // namespace

std::string_view describe(Doubt::Kind kind) {
    switch (kind) {
    case Doubt::Kind::Weak:
        return "This mark is uncertain";
    case Doubt::Kind::Missed:
        return "There may be an unmarked handle here";
    case Doubt::Kind::Disagreement:
        return "Two looks at this place disagree";
    case Doubt::Kind::Gap:
        return "This gap has room for a ring";
    case Doubt::Kind::Double:
        return "These two marks may be on one ring";
    case Doubt::Kind::Edge:
        return "The row may run out of the photo";
    }
    return {};
}

std::string_view describe(Warning warning) {
    switch (warning) {
    case Warning::Blurred:
        return "The photo is too blurred for a sure count. Hold still and take another.";
    case Warning::Dark:
        return "The photo is too dark for a sure count. Add light and take another.";
    case Warning::Crowded:
        return "There may be more than this model can count in one photo. Take several.";
    case Warning::Distant:
        return "The rings are too small for a sure count. Move closer and take another.";
    }
    return {};
}

std::vector<Doubt> spacingDoubts(const Chains& chains, Point size) {
    std::vector<Doubt> doubts;
    for (const Chain& chain : chains) {
        const std::vector<double> gaps = steps(chain);
        for (size_t i = 0; i < gaps.size(); ++i) {
            const Doubt between{.at = midpoint(chain[i].centre, chain[i + 1].centre), .size = ringOf(chain[i]).width};
            const double usual =
                median({gaps.begin() + std::max<int64_t>(static_cast<int64_t>(i) - 3, 0),
                        gaps.begin() + std::min<int64_t>(static_cast<int64_t>(i) + 4, std::ssize(gaps))});
            if (gaps[i] < 0.35 && distance(chain[i].centre, chain[i + 1].centre) < 2 * between.size) {
                doubts.push_back({Doubt::Kind::Double, between.at, between.size});
            } else if (usual < 1.3 && gaps[i] > std::max(1.9, 1.85 * usual) && gaps[i] < 2.3 * usual) {
                doubts.push_back({Doubt::Kind::Gap, between.at, between.size});
            }
        }
        for (const size_t end : {size_t{0}, chain.size() - 1}) {
            const Point at = chain[end].centre;
            const double width = ringOf(chain[end]).width;
            if (std::min({at.x, at.y, size.x - at.x, size.y - at.y}) < 2 * width) {
                doubts.push_back({Doubt::Kind::Edge, at, width});
            }
            if (chain.size() == 1) {
                break;
            }
        }
    }
    return doubts;
}

std::vector<Doubt> openDoubts(const Proposal& proposal, const Chains& current) {
    const auto marksAround = [](const Chains& chains, const Doubt& doubt) {
        std::vector<std::pair<double, double>> around;
        for (const Chain& chain : chains) {
            for (const Mark& mark : chain) {
                if (distance(mark.centre, doubt.at) < 1.2 * doubt.size) {
                    around.emplace_back(mark.centre.x, mark.centre.y);
                }
            }
        }
        std::ranges::sort(around);
        return around;
    };
    std::vector<Doubt> doubts = proposal.doubts;
    std::erase_if(doubts, [&](const Doubt& doubt) {
        return doubt.kind != Doubt::Kind::Edge && marksAround(proposal.chains, doubt) != marksAround(current, doubt);
    });
    return doubts;
}

} // namespace chainlook
