#include "dataset/render/material.h"

#include <array>

namespace chainlook::render {
namespace {

float lattice(int x, int y) {
    uint32_t h = static_cast<uint32_t>(x) * 0x9E3779B1U + static_cast<uint32_t>(y) * 0x85EBCA77U;
    h = (h ^ (h >> 15U)) * 0x2C1B3C6DU;
    h = (h ^ (h >> 13U)) * 0x297A2D39U;
    return static_cast<float>(h >> 8U) * 0x1p-23F - 1;
}

float weave(float u, float v, float ribs) {
    const float warp = u + 0.25F * noise(u * 0.2F, v * 0.2F);
    const float weft = v + 0.25F * noise(u * 0.2F + 31, v * 0.2F);
    return std::sin(2 * pi * warp) * std::lerp(std::sin(1.4F * pi * weft), 1.F, ribs) + 0.6F * noise(u * 2, v * 0.3F) +
           0.6F * noise(u * 1.5F, v * 2);
}

/// Lines of letter-like squiggles, with a bar code now and then.
float print(float u, float v) {
    const auto line = static_cast<int>(std::floor(v));
    if (lattice(line, 7) > 0.7F) {
        return lattice(static_cast<int>(std::floor(u * 5)), line) > 0 ? -1 : 0;
    }
    const bool inWord = v - static_cast<float>(line) < 0.65F && noise(u * 0.4F, static_cast<float>(line) * 9) > -0.3F;
    return inWord && std::abs(noise(u * 3, v * 3)) < 0.2F ? -1 : 0;
}

Colour photoColour(const cv::Mat& photo, float u, float v) {
    const auto texel = [&](int x, int y) {
        return Colour(photo.at<cv::Vec3b>(cv::borderInterpolate(y, photo.rows, cv::BORDER_REFLECT),
                                          cv::borderInterpolate(x, photo.cols, cv::BORDER_REFLECT)));
    };
    const int x = cvFloor(u);
    const int y = cvFloor(v);
    const float across = u - static_cast<float>(x);
    const Colour c = mix(mix(texel(x, y), texel(x + 1, y), across), mix(texel(x, y + 1), texel(x + 1, y + 1), across),
                         v - static_cast<float>(y)) /
                     255.F;
    return {c[2] * c[2], c[1] * c[1], c[0] * c[0]};
}

Colour varied(Random& random, const Colour& colour, float spread) {
    Colour result = colour;
    for (float& channel : result.val) {
        channel = std::min(0.92F, channel * std::exp(random.normal(spread)));
    }
    return result;
}

Colour fabricColour(Random& random) {
    static const std::array<Colour, 9> common{{{0.08F, 0.22F, 0.5F},
                                               {0.2F, 0.45F, 0.7F},
                                               {0.04F, 0.1F, 0.3F},
                                               {0.08F, 0.33F, 0.3F},
                                               {0.05F, 0.2F, 0.1F},
                                               {0.3F, 0.34F, 0.4F},
                                               {0.7F, 0.7F, 0.7F},
                                               {0.35F, 0.35F, 0.33F},
                                               {0.2F, 0.4F, 0.5F}}};
    if (random.chance(0.15F)) {
        return varied(random, grey(0.2F), 0.8F);
    }
    const Colour base = random.pick(common);
    return varied(random, base * random.uniform(0.6F, 1.2F), 0.12F);
}

} // namespace

float noise(float x, float y) {
    const int i = cvFloor(x);
    const int j = cvFloor(y);
    const float u = smoothStep(0, 1, x - static_cast<float>(i));
    const float v = smoothStep(0, 1, y - static_cast<float>(j));
    return (lattice(i, j) * (1 - u) + lattice(i + 1, j) * u) * (1 - v) +
           (lattice(i, j + 1) * (1 - u) + lattice(i + 1, j + 1) * u) * v;
}

Colour Material::albedo(cv::Vec2f uv, float footprint) const {
    const float u = uv[0] / period;
    const float v = uv[1] / period;
    const float resolved = smoothStep(0.9F, 0.2F, footprint / period);
    float shade = 1;
    switch (pattern) {
    case Pattern::Photo:
        return photoColour(photo, u, v);
    case Pattern::Weave:
        shade += resolved > 0
                     ? contrast * resolved * (stretch < 1 ? weave(v, u * stretch, ribs) : weave(u, v / stretch, ribs))
                     : 0;
        break;
    case Pattern::Dots:
        shade -= contrast * resolved * smoothStep(0.5F, 1.2F, std::sin(2 * pi * u) + std::sin(2 * pi * v));
        break;
    case Pattern::Print:
        shade += contrast * print(u, v);
        break;
    case Pattern::Plain:
        break;
    }
    if (stains > 0) {
        shade += stains * (noise(u * 0.13F, v * 0.13F) + 0.5F * noise(u * 0.7F, v * 0.7F));
    }
    return colour * std::max(shade, 0.03F);
}

Material steel(Random& random, float finish) {
    const float warmth = random.uniform(-0.02F, 0.13F);
    const float level = random.chance(0.02F) ? random.uniform(0.05F, 0.2F) : random.uniform(0.3F, 0.66F);
    return {.colour = Colour(1 + warmth, 1, 1 - warmth) * level,
            .metal = true,
            .roughness = std::clamp(finish * std::exp(random.normal(0.45F)), 0.015F, 0.4F),
            .period = random.logUniform(0.3F, 1.5F),
            .stains = random.uniform(0, 0.2F)};
}

Material gold(Random& random, float finish) {
    Material material = steel(random, finish * 0.6F);
    material.colour = mix({0.85F, 0.55F, 0.14F}, {0.75F, 0.62F, 0.38F}, random.uniform());
    return material;
}

Material plastic(Random& random) {
    static const std::array<Colour, 9> common{{{0.6F, 0.04F, 0.03F},
                                               {0.7F, 0.16F, 0.03F},
                                               {0.7F, 0.55F, 0.05F},
                                               {0.02F, 0.25F, 0.08F},
                                               {0.03F, 0.12F, 0.55F},
                                               {0.75F, 0.72F, 0.68F},
                                               {0.02F, 0.02F, 0.02F},
                                               {0.25F, 0.05F, 0.3F},
                                               {0.3F, 0.09F, 0.04F}}};
    return {.colour = varied(random, random.pick(common), 0.25F),
            .roughness = random.logUniform(0.03F, 0.25F),
            .gloss = random.uniform(0.4F, 1.4F),
            .period = 0.5F,
            .stains = random.uniform(0, 0.25F)};
}

Material coating(Random& random) {
    Material material = plastic(random);
    material.colour = mix(material.colour, grey(0.2F), random.uniform(0, 0.45F)) * random.uniform(0.45F, 1);
    material.period = random.logUniform(0.15F, 1.2F);
    material.stains = random.uniform(0, 0.5F);
    return material;
}

Material towel(Random& random) {
    return {.colour = fabricColour(random),
            .pattern = Pattern::Weave,
            .period = random.logUniform(0.9F, 4.2F),
            .contrast = random.uniform(0.1F, 0.6F),
            .stretch = random.logUniform(0.4F, 2.5F),
            .ribs = random.chance(0.4F) ? random.uniform() : 0,
            .stains = random.uniform(0, 0.08F)};
}

Material drape(Random& random) {
    return {.colour = fabricColour(random),
            .roughness = random.uniform(0.1F, 0.3F),
            .gloss = random.chance(0.15F) ? 0.7F : 0.F,
            .pattern = random.chance(0.5F) ? Pattern::Dots : Pattern::Plain,
            .period = random.logUniform(1.2F, 4),
            .contrast = random.uniform(0.1F, 0.5F),
            .stains = random.uniform(0, 0.1F)};
}

Material gauze(Random& random) {
    return {.colour = varied(random, grey(0.8F), 0.04F),
            .pattern = Pattern::Dots,
            .period = random.uniform(1, 2.5F),
            .contrast = random.uniform(0.2F, 0.6F),
            .stains = 0.08F};
}

Material printedCard(Random& random) {
    return {.colour = varied(random, grey(0.7F), 0.2F),
            .gloss = random.uniform(),
            .pattern = Pattern::Print,
            .period = random.logUniform(3, 25),
            .contrast = 0.9F};
}

Material photographed(Random& random, const cv::Mat& photo) {
    return {.pattern = Pattern::Photo,
            .period = random.logUniform(220, 600) / static_cast<float>(photo.cols),
            .photo = photo};
}

} // namespace chainlook::render
