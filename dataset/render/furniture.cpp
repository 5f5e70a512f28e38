#include "dataset/render/furniture.h"

namespace chainlook::render {
namespace {

float creases(float x, float y) {
    const float bent = x + 0.7F * noise(x * 0.5F + 9, y * 0.5F);
    const float ridge = 1 - std::abs(noise(bent, y * 0.35F));
    const float cross = 1 - std::abs(noise(y * 1.7F + 40, bent * 0.6F));
    return (ridge * ridge * ridge + 0.5F * cross * cross * cross) *
           smoothStep(-0.6F, 0.6F, noise(x * 0.3F, y * 0.3F + 17));
}

Material perforatedSteel(Random& random) {
    Material material = steel(random, 0.2F);
    if (random.chance(0.6F)) {
        material.pattern = Pattern::Dots;
        material.period = random.uniform(5, 16);
        material.contrast = 0.95F;
    }
    return material;
}

void addRim(Scene& scene, cv::Size2f size, bool wire, Random& random) {
    const float height = random.uniform(12, 45);
    const Material material = perforatedSteel(random);
    const Random wires(random.next());
    for (int side = 0; side < 4; ++side) {
        const float span = side % 2 == 0 ? size.width : size.height;
        const float out = (side % 2 == 0 ? size.height : size.width) / 2;
        const Pose wall =
            Pose{}.turned(0, pi / 2).moved({0, out, height / 2}).turned(2, static_cast<float>(side) * pi / 2);
        scene.addRod({-span / 2, height / 2, 0}, {span / 2, height / 2, 0}, 2.5F, wall,
                     {.colour = material.colour, .metal = true});
        scene.distractions.push_back(wall({span / 2, 0, 0}));
        if (wire) {
            Random alike = wires;
            addMesh(scene, {span, height}, wall, alike);
        } else {
            scene.addSheet([&](float u, float v) { return Vec((u - 0.5F) * span, (v - 0.5F) * height, 0); }, {8, 1},
                           {span, height}, wall, material);
        }
    }
}

void addPlane(Scene& scene, cv::Size2f size, const Pose& pose, const Material& material) {
    scene.addSheet([&](float u, float v) { return Vec((u - 0.5F) * size.width, (v - 0.5F) * size.height, 0); }, {8, 8},
                   size, pose, material);
}

} // namespace

void addCloth(Scene& scene, cv::Size2f size, float crumple, const Pose& pose, const Material& material,
              Random& random) {
    const float wavelength = random.logUniform(14, 70);
    const float shift = random.uniform(0, 500);
    const auto at = [&](float u, float v) {
        const float x = (u - 0.5F) * size.width;
        const float y = (v - 0.5F) * size.height;
        const float edge = 2 * std::max(std::abs(u - 0.5F), std::abs(v - 0.5F));
        const float height = std::lerp(std::min(crumple, 1.2F), crumple, smoothStep(0.2F, 0.55F, edge));
        return Vec(x + 3 * noise(y / 60, shift), y + 3 * noise(shift, x / 60),
                   height * creases(x / wavelength + shift, y / wavelength) - (edge > 0.999F ? 3.F : 0.F));
    };
    const auto cells = [](float extent) { return std::clamp(static_cast<int>(extent / 4), 8, 150); };
    scene.addSheet(at, {cells(size.width), cells(size.height)}, size, pose, material);
    if (random.chance(0.5F)) {
        const float hem = random.uniform(2, 5);
        scene.addTube({.at = [&](float t) { return Section{at(0.01F, 0.01F + 0.98F * t), hem, 1.2F}; },
                       .sideAxis = {1, 0, 0},
                       .steps = 40,
                       .squareness = 4},
                      pose, material);
    }
    scene.distractions.push_back(pose(at(0, random.uniform())));
}

void addTable(Scene& scene, cv::Size2f extent, std::span<const cv::Mat> backgrounds, Random& random) {
    const Pose skewed = placed({}, random.angle());
    const float draw = random.uniform();
    if (!backgrounds.empty() && draw < 0.2F) {
        addPlane(scene, {6000, 6000}, skewed, photographed(random, random.pick(backgrounds)));
        return;
    }
    const Material cover = random.chance(0.1F) ? steel(random, 0.25F) : drape(random);
    if (draw > 0.9F) {
        addPlane(scene, {6000, 6000}, skewed, cover);
        return;
    }
    addPlane(scene, {6000, 6000}, skewed.moved({0, 0, -12}), random.chance(0.5F) ? cover : drape(random));
    addCloth(scene, {900, 900}, random.logUniform(1, 7), skewed.moved({0, 0, -9}), cover, random);
    const cv::Size2f size(extent.width + random.uniform(30, 200), extent.height + random.uniform(40, 250));
    const float furniture = random.uniform();
    if (furniture < 0.14F) {
        addMesh(scene, size, Pose{}, random);
        addRim(scene, size, true, random);
        return;
    }
    if (furniture < 0.3F) {
        addPlane(scene, size, Pose{}.moved({0, 0, -1.5F}), perforatedSteel(random));
        addRim(scene, size, false, random);
        if (random.chance(0.5F)) {
            return;
        }
    }
    if (furniture < 0.9F) {
        addCloth(scene, size * 0.95F, random.logUniform(0.6F, 5), placed({}, random.normal(0.15F)), towel(random),
                 random);
    }
}

void addRolledTowel(Scene& scene, const Line& line, float radius, const Pose& pose, Random& random) {
    const float turns = random.uniform(2.5F, 5);
    const float squash = random.uniform(1, 1.5F);
    const float phase = random.angle();
    const float shift = random.uniform(0, 500);
    const Vec across = upward().cross(unit(line(1) - line(0)));
    const auto at = [&](float u, float v) {
        const Vec c = onCircle(phase + 2 * pi * turns * u);
        const float r = radius * (0.2F + 0.85F * u) * (1 + 0.08F * noise(v * 7 + shift, u * 9));
        const Vec centre = line(v + 0.012F * noise(u * 6, shift));
        return Vec(centre[0], centre[1], radius * 0.9F) + across * (c[0] * r * squash) + upward() * (c[1] * r);
    };
    const Material cloth = towel(random);
    scene.addSheet(at, {90, 24}, {2 * pi * turns * radius * squash, norm(line(1) - line(0))}, pose, cloth);
    if (random.chance(0.7F)) {
        // The hems make a spiral of soft ridges at each end.
        const float hem = random.uniform(0.7F, 1.8F);
        for (const float end : {0.F, 1.F}) {
            scene.addTube({.at = [&](float t) { return Section{at(t, end), 2.5F * hem, hem}; },
                           .sideAxis = across.cross(upward()),
                           .steps = 90},
                          pose, cloth);
        }
    }
    scene.distractions.insert(scene.distractions.end(),
                              {pose(at(0, 0)), pose(at(0, 1)), pose(at(1, 0.05F)), pose(at(1, 0.95F))});
}

void addTrayEdge(Scene& scene, const Line& top, const Pose& pose, Random& random) {
    const Material material = random.chance(0.8F) ? steel(random, 0.15F) : plastic(random);
    const float lip = random.uniform(1.5F, 5);
    scene.addTube({.at = [&](float t) { return Section{top(t), 1.5F, lip}; }, .sideAxis = upward(), .steps = 20}, pose,
                  material);
    scene.addSheet([&](float u, float v) { return top(u).mul({1, 1, v}); }, {20, 1}, {norm(top(1) - top(0)), 25}, pose,
                   material);
}

void addStringer(Scene& scene, const Line& lower, const Line& upper, const Pose& pose, Random& random) {
    const Material material = steel(random, 0.1F);
    const float radius = random.uniform(1.5F, 3);
    for (const Line* rod : {&lower, &upper}) {
        scene.addTube({.at = [&](float t) { return Section{(*rod)(t), radius, radius}; },
                       .sideAxis = upward(),
                       .steps = 20,
                       .sides = 10},
                      pose, material);
    }
    const Vec out = unit(lower(1) - lower(0));
    const Vec half = (upper(1) - lower(1)) / 2.F;
    const auto bend = [&](float t) {
        return Section{lower(1) + half * (1 - std::cos(pi * t)) + out * (norm(half) * std::sin(pi * t)), radius,
                       radius};
    };
    scene.addTube({.at = bend, .sideAxis = unit(out.cross(half)), .sides = 10}, pose, material);
    scene.addRod(lower(0), upper(0), radius * 1.3F, pose, material);
    scene.distractions.push_back(pose(upper(0)));
    scene.distractions.push_back(pose(upper(1)));
}

void addMesh(Scene& scene, cv::Size2f size, const Pose& pose, Random& random) {
    const float pitch = random.logUniform(5, 16);
    const float radius = random.uniform(0.4F, 1);
    const Material material = steel(random, 0.15F);
    const auto addWires = [&](float span, float breadth, const Pose& layer) {
        for (int i = 0; i <= static_cast<int>(breadth / pitch); ++i) {
            const float y = static_cast<float>(i) * pitch - breadth / 2;
            scene.addRod({-span / 2, y, 0}, {span / 2, y, 0}, radius, layer.then(pose), material);
        }
    };
    addWires(size.width, size.height, Pose{});
    addWires(size.height, size.width, placed({0, 0, -1.5F * radius}, pi / 2));
    scene.distractions.push_back(pose.origin);
}

} // namespace chainlook::render
