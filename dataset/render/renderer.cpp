#include "dataset/render/renderer.h"

#include "dataset/render/labeller.h"
#include "dataset/render/tracer.h"
#include "dataset/render/tray.h"

namespace chainlook::render {
namespace {

constexpr int samplesPerPixel = 6;

Rendering shoot(const RayScene& rays, const Camera& camera, Chains chains, const Assets& assets, Random& random) {
    const Lighting lighting(assets.panoramas, random);
    return {develop(trace(rays, camera, lighting, samplesPerPixel), random), std::move(chains)};
}

/// Draws cameras until one sees every handle in its frame, as a person would move to; failing that, takes the best.
template <typename Draw>
std::pair<Camera, Labels> clearestView(const RayScene& rays, int tries, const Draw& draw) {
    std::pair<Camera, Labels> best;
    for (int i = 0; i < tries && (i == 0 || best.second.hidden > 0); ++i) {
        const Camera camera = draw();
        Labels labels = label(rays, camera);
        if (i == 0 || labels.hidden < best.second.hidden) {
            best = {camera, std::move(labels)};
        }
    }
    return best;
}

Camera cropCamera(const Scene& scene, Random& random) {
    constexpr float usualRingWidth = 4;
    // From afar, as in the first look, most of an instrument shows, and with it which end has the handles.
    const bool afar = random.chance(0.3F);
    const std::vector<Vec>& decoys = !scene.blades.empty() && random.chance(0.7F) ? scene.blades : scene.distractions;
    Vec target = decoys.empty() ? Vec() : random.pick(decoys);
    float pixelsPerMillimetre = (afar ? random.logUniform(2.6F, 7) : random.logUniform(7, 24)) / usualRingWidth;
    if (!scene.handles.empty() && random.chance(afar ? 0.55F : 0.8F)) {
        // The ends of rows are rare and hard, so they get more than their share.
        const Handle& end = random.chance(0.5F) ? scene.handles.front() : scene.handles.back();
        const Handle& handle = random.chance(0.3F) ? end : random.pick(scene.handles);
        const BuiltRing& ring = handle.rings[0];
        float width = afar ? random.logUniform(2.8F, 8.5F) : random.logUniform(9.5F, 13);
        target = ring.centre + ring.outward;
        if (handle.flat) {
            width = random.logUniform(2.4F, random.chance(0.75F) ? 6 : 12);
            target = mix(ring.centre, handle.rings[1].centre,
                         random.chance(0.5F) ? 0.5F : static_cast<float>(random.integer(0, 1)));
        }
        pixelsPerMillimetre = width / (ring.halfWidth + usualRingWidth / 2);
    }
    const float distance = random.logUniform(220, 800);
    target += Vec{random.within(15), random.within(15), 0} / pixelsPerMillimetre;
    Camera camera = Camera::random(target, distance, {cropSize, cropSize}, random);
    camera.focal = pixelsPerMillimetre * distance;
    return camera;
}

Camera trayCamera(const Scene& scene, int width, Random& random) {
    std::vector<Vec> subject;
    for (const Handle& handle : scene.handles) {
        for (const BuiltRing& ring : handle.rings) {
            subject.push_back(ring.centre + ring.outward * 1.5F - ring.along * 1.5F);
            subject.push_back(ring.centre + unit(ring.along) * 130);
        }
    }
    if (subject.empty()) {
        subject = {{-150, -150, 0}, {150, 150, 0}};
    }
    Vec low = subject.front();
    Vec high = low;
    for (const Vec& point : subject) {
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], point[axis]);
            high[axis] = std::max(high[axis], point[axis]);
        }
    }
    const float distance = std::max(norm(high - low), 220.F) * random.uniform(1.1F, 2.2F);
    Camera camera = Camera::random(mix(low, high, 0.5F), distance, {width, width * 2 / 3}, random);
    camera.fit(subject, random.uniform(0.6F, 0.97F));
    return camera;
}

} // namespace

Rendering renderTray(uint64_t seed, uint64_t index, int width, const Assets& assets) {
    Random random(seed, index);
    const Scene scene = composeTray(assets.backgrounds, random);
    const RayScene rays(scene);
    auto [camera, labels] = clearestView(rays, 12, [&] { return trayCamera(scene, width, random); });
    return shoot(rays, camera, std::move(labels.chains), assets, random);
}

std::vector<Rendering> renderCrops(uint64_t seed, uint64_t index, const Assets& assets) {
    Random random(seed, index);
    const Scene scene = composeTray(assets.backgrounds, random);
    const RayScene rays(scene);
    std::vector<Rendering> crops;
    for (int i = 0; i < cropsPerScene; ++i) {
        const Camera camera = cropCamera(scene, random);
        crops.push_back(shoot(rays, camera, label(rays, camera).chains, assets, random));
    }
    return crops;
}

} // namespace chainlook::render
