#include "dataset/render/labeller.h"

#include <utility>

namespace chainlook::render {
namespace {

/// People draw their boxes a little inside the metal.
constexpr double boxPerWidth = 0.7;

Vec pointOn(const BuiltRing& ring, float angle) {
    return ring.centre + ring.along * std::cos(angle) + ring.outward * std::sin(angle);
}
Vec tangentOn(const BuiltRing& ring, float angle) {
    return unit(ring.outward * std::cos(angle) - ring.along * std::sin(angle));
}

Mark markAt(Point centre, const Ring& ring) {
    return {.centre = centre, .w = ring.width * boxPerWidth, .h = ring.width * boxPerWidth, .ring = ring};
}

bool inFrame(Point p, const Camera& camera) {
    return p.x >= 0 && p.y >= 0 && p.x < camera.size.width && p.y < camera.size.height;
}

std::optional<Mark> markStanding(const BuiltRing& ring, const RayScene& rays, const Camera& camera) {
    const Vec aim = upward() + unit(camera.eye - ring.centre);
    const float crest = std::clamp(std::atan2(std::abs(aim.dot(unit(ring.outward))), aim.dot(unit(ring.along))),
                                   55 * degree, 125 * degree);
    constexpr std::array turns{0.F, 12.F, -12.F, 24.F, -24.F, 36.F, -36.F, 48.F, -48.F};
    constexpr std::array offsets{-0.8F, -0.4F, 0.F, 0.4F, 0.8F};
    std::optional<Mark> mark;
    int mostSeen = 0;
    size_t seenInAll = 0;
    for (const float turn : turns) {
        const float angle = crest + turn * degree;
        const Vec point = pointOn(ring, angle);
        const Vec tangent = tangentOn(ring, angle);
        const Vec across = unit(tangent.cross(point - camera.eye)) * ring.halfWidth;
        Vec sum;
        int seen = 0;
        for (const float offset : offsets) {
            const Vec probe = point + across * offset;
            const std::optional<Hit> hit = rays.cast(camera.eye, unit(probe - camera.eye));
            if (hit && hit->part == ring.part) {
                sum += probe;
                ++seen;
            }
        }
        seenInAll += seen;
        // The mark leaves the top of the crest only where a neighbour covers that.
        if (mostSeen < 2 && seen > mostSeen) {
            mostSeen = seen;
            mark = markAt(camera.project(sum / static_cast<float>(seen)),
                          {.angle = angleOf(camera.project(point + tangent) - camera.project(point)),
                           .width = 2 * ring.halfWidth * camera.pixelsPerMillimetre(point)});
        }
    }
    return 5 * seenInAll >= turns.size() * offsets.size() ? mark : std::nullopt;
}

Mark markFlat(const Handle& handle, const Camera& camera) {
    const BuiltRing& ring = handle.rings[0];
    const Point first = camera.project(pointOn(ring, pi / 2));
    const Point second = camera.project(pointOn(handle.rings[1], pi / 2));
    const Point reach = (first - second) * 0.5;
    return markAt(midpoint(first, second), {.angle = angleOf(perpendicular(reach)),
                                            .width = 2 * ring.halfWidth * camera.pixelsPerMillimetre(ring.centre),
                                            .reach = reach});
}

} // namespace

Labels label(const RayScene& rays, const Camera& camera) {
    Labels labels;
    int row = -1;
    for (const Handle& handle : rays.scene().handles) {
        const auto shows = [&](const BuiltRing& ring) {
            return inFrame(camera.project(pointOn(ring, pi / 2)), camera);
        };
        const std::optional<Mark> mark =
            handle.flat ? markFlat(handle, camera) : markStanding(handle.rings[0], rays, camera);
        if (!mark) {
            labels.hidden += shows(handle.rings[0]) ? 1 : 0;
        } else if (handle.flat ? std::ranges::any_of(handle.rings, shows) : inFrame(mark->centre, camera)) {
            if (std::exchange(row, handle.row) != handle.row) {
                labels.chains.emplace_back();
            }
            labels.chains.back().push_back(*mark);
        }
    }
    return labels;
}

} // namespace chainlook::render
