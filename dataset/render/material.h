#pragma once

#include "dataset/geometry/random.h"
#include "dataset/render/space.h"

namespace chainlook::render {

enum class Pattern : uint8_t { Plain, Weave, Dots, Print, Photo };

struct Material {
    Colour colour;
    bool metal = false;
    float roughness = 0.1F; ///< Spread of the reflection, in radians.
    float gloss = 0;        ///< Strength of a non-metal's clear coat.
    Pattern pattern = Pattern::Plain;
    float period = 1;   ///< Millimetres after which the pattern repeats.
    float contrast = 0; ///< Of the pattern.
    float stretch = 1;  ///< Of a weave: how much longer its cells are than wide.
    float ribs = 0;     ///< Of a weave: how far it tends toward stripes.
    float stains = 0;   ///< Strength of the uneven tint that wear leaves.
    cv::Mat photo;      ///< BGR, for Pattern::Photo.

    /// The colour at surface coordinates `uv` (mm), without detail finer than `footprint` (mm).
    [[nodiscard]] Colour albedo(cv::Vec2f uv, float footprint) const;
};

/// Smooth noise in [-1, 1] with features one unit apart.
float noise(float x, float y);

/// Steel whose roughness lies near `finish`.
Material steel(Random& random, float finish);
Material gold(Random& random, float finish);
Material plastic(Random& random);
/// What rings are dipped in: plastic, from new to faded and mottled.
Material coating(Random& random);
Material towel(Random& random);
Material drape(Random& random);
Material gauze(Random& random);
Material printedCard(Random& random);
Material photographed(Random& random, const cv::Mat& photo);

} // namespace chainlook::render
