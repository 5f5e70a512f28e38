#include "dataset/render/clutter.h"

#include "dataset/render/furniture.h"

namespace chainlook::render {
namespace {

/// One pair lying flat, or several on edge side by side.
void addTweezers(Scene& scene, const Pose& pose, Random& random) {
    const int count = random.chance(0.5F) ? 1 : random.integer(2, 8);
    for (int i = 0; i < count; ++i) {
        const float length = random.uniform(110, 200);
        const float spread = random.uniform(2, 9);
        const float breadth = random.uniform(3, 6.5F);
        Material material = steel(random, 0.12F);
        material.pattern = random.chance(0.5F) ? Pattern::Dots : Pattern::Plain;
        material.period = 2.5F;
        material.contrast = 0.5F;
        const Pose own = Pose{}
                             .turned(0, random.chance(0.5F) ? 0 : pi / 2)
                             .then(placed({0, static_cast<float>(i) * 11, 6}, random.normal(0.04F)))
                             .then(pose);
        for (const float side : {1.F, -1.F}) {
            const auto arm = [&](float t) {
                return Section{
                    {(t - 0.5F) * length, side * (0.7F + spread * std::sin(1.8F * t) * smoothStep(0, 0.4F, t)), 0},
                    0.9F,
                    std::lerp(breadth, 0.7F, smoothStep(0.5F, 1, t))};
            };
            scene.addTube({.at = arm, .squareness = 4}, own, material);
        }
    }
}

/// Suction tips, scalpel handles, probes and retractors: a grip and a bent stem.
void addStems(Scene& scene, const Pose& pose, Random& random) {
    const int count = random.integer(1, 5);
    for (int i = 0; i < count; ++i) {
        const float length = random.uniform(110, 220);
        const float grip = random.uniform(2.5F, 7);
        const float flatness = random.chance(0.5F) ? 1 : 0.3F;
        const float ribs = random.chance(0.4F) ? 0.2F : 0;
        const float hook = random.chance(0.6F) ? random.within(35) : 0;
        const auto at = [&](float t) {
            const float radius = std::lerp(grip * (1 + ribs * std::sin(t * 110)), 1.8F, smoothStep(0.4F, 0.55F, t));
            return Section{
                {(t - 0.5F) * length, hook * std::pow(t, 6.F), grip * flatness + 1}, radius, radius * flatness};
        };
        scene.addTube({.at = at, .steps = 70, .sides = 10},
                      placed({0, static_cast<float>(i) * 12, 0}, random.normal(0.06F)).then(pose),
                      random.chance(0.8F) ? steel(random, 0.1F) : plastic(random));
    }
}

void addBowls(Scene& scene, const Pose& pose, Random& random) {
    const float radius = random.logUniform(14, 65);
    const float oval = random.chance(0.3F) ? 0.6F : 1;
    const float depth = radius * random.uniform(0.4F, 0.8F);
    const Material material = random.chance(0.7F) ? steel(random, 0.1F) : plastic(random);
    const int count = random.chance(0.3F) ? random.integer(2, 4) : 1;
    for (int i = 0; i < count; ++i) {
        const Pose own = pose.moved(upward() * (2 + 4 * static_cast<float>(i)));
        const auto wall = [&](float u, float v) {
            return onCircle(2 * pi * u).mul({1, oval, 0}) * (radius * std::sqrt(v)) + upward() * (depth * v * v * v);
        };
        scene.addSheet(wall, {40, 12}, {6 * radius, radius}, own, material);
        scene.addTube({.at = [&](float t) { return Section{wall(t, 1), 1.2F, 2}; },
                       .sideAxis = upward(),
                       .steps = 40,
                       .loop = true},
                      own, material);
        scene.distractions.push_back(own(wall(0, 1)));
    }
}

void addGlove(Scene& scene, const Pose& pose, Random& random) {
    Material rubber = plastic(random);
    rubber.colour = mix(rubber.colour, {0.7F, 0.62F, 0.48F}, random.uniform(0.4F, 1));
    const float fill = random.uniform(3, 9);
    scene.addTube({.at = [&](float t) { return Section{{-90 * t, 0, fill}, 40 - 10 * t, fill * 1.3F}; }, .sides = 16},
                  pose, rubber);
    for (int i = -2; i <= 2; ++i) {
        const auto order = static_cast<float>(i);
        const float length = 85 - 9 * std::abs(order);
        const float splay = order * random.uniform(0, 9);
        const auto finger = [&](float t) {
            const float tip = std::sqrt(1.02F - std::pow(t, 12.F));
            return Section{{length * t - 8, order * 16 + splay * t, fill}, 9 * tip, fill * tip};
        };
        scene.addTube({.at = finger, .steps = 16, .sides = 12}, pose, rubber);
    }
}

/// Coiled tubing or cable.
void addCoil(Scene& scene, const Pose& pose, Random& random) {
    const float radius = random.uniform(30, 70);
    const float thickness = random.uniform(1, 4);
    const float turns = random.uniform(1.2F, 5);
    const float shift = random.uniform(0, 500);
    const auto at = [&](float t) {
        const float r = radius + 14 * noise(t * turns * 2, shift);
        return Section{onCircle(2 * pi * turns * t) * r + upward() * (thickness * (1.5F + turns * t)), thickness,
                       thickness};
    };
    scene.addTube({.at = at, .sideAxis = upward(), .steps = 130}, pose, plastic(random));
    scene.distractions.push_back(pose(at(0.5F).centre));
}

} // namespace

void addClutter(Scene& scene, const Pose& pose, std::span<const cv::Mat> backgrounds, Random& random) {
    scene.distractions.push_back(pose.origin);
    const cv::Size2f size{random.uniform(50, 140), random.uniform(40, 110)};
    const Pose raised = pose.moved(upward() * 3);
    switch (random.integer(0, 11)) {
    case 0:
    case 1:
        addTweezers(scene, pose, random);
        break;
    case 2:
    case 3:
        addStems(scene, pose, random);
        break;
    case 4:
    case 5:
        addBowls(scene, pose, random);
        break;
    case 6:
        addGlove(scene, pose, random);
        break;
    case 7:
        addCoil(scene, pose, random);
        break;
    case 8:
        addMesh(scene, size, raised, random);
        break;
    case 9:
        addCloth(scene, size, 6, raised, gauze(random), random);
        break;
    case 10:
        addRolledTowel(
            scene, [&](float t) { return Vec((t - 0.5F) * size.width, 0, 0); }, random.uniform(8, 20), pose, random);
        break;
    default:
        addCloth(scene, size, 0.2F, raised,
                 !backgrounds.empty() && random.chance(0.4F) ? photographed(random, random.pick(backgrounds))
                                                             : printedCard(random),
                 random);
    }
}

} // namespace chainlook::render
