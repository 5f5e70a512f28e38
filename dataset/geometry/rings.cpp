#include "dataset/geometry/rings.h"

#include <algorithm>
#include <numbers>

namespace chainlook {
namespace {

double shortSide(const Mark& mark) {
    return std::max(std::min(mark.w, mark.h), 0.5);
}

double spacingAround(const Chain& chain, size_t index) {
    std::vector<double> gaps;
    for (size_t i = index - std::min<size_t>(index, 3); i < index + 3 && i + 1 < chain.size(); ++i) {
        gaps.push_back(distance(chain[i].centre, chain[i + 1].centre));
    }
    return median(gaps);
}

} // namespace

bool isElongated(const Mark& mark) {
    return std::max(mark.w, mark.h) > 2 * shortSide(mark);
}

Ring ringOf(const Mark& mark) {
    // Boxes on crests are drawn a little inside the metal; elongated ones are drawn around the whole object.
    return mark.ring.value_or(Ring{.angle = mark.w > mark.h ? 0 : std::numbers::pi / 2,
                                   .width = shortSide(mark) * (isElongated(mark) ? 1 : 1.4)});
}

Point chainDirection(const Chain& chain, size_t index, size_t span) {
    return direction(chain[std::min(index + span, chain.size() - 1)].centre -
                     chain[index - std::min(index, span)].centre);
}

Chains withRings(Chains chains) {
    for (Chain& chain : chains) {
        for (size_t i = 0; i < chain.size(); ++i) {
            Mark& mark = chain[i];
            Ring ring = ringOf(mark);
            if (!mark.ring && chain.size() > 1) {
                ring.width = std::clamp(0.85 * spacingAround(chain, i), 0.5 * ring.width,
                                        (isElongated(mark) ? 1 : 1.8) * ring.width);
                if (!isElongated(mark)) {
                    ring.angle = angleOf(perpendicular(chainDirection(chain, i, 3)));
                }
            }
            mark.ring = ring;
        }
    }
    return chains;
}

Point offsetInRings(const Mark& mark, Point point) {
    const Ring ring = ringOf(mark);
    const Point along = heading(ring.angle);
    const Point offset = (point - mark.centre) * (1 / ring.width);
    return {dot(offset, perpendicular(along)), dot(offset, along)};
}

} // namespace chainlook
