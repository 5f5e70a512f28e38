#pragma once

#include "dataset/render/scene.h"

#include <optional>

namespace chainlook::render {

/// One kind of ring-handled instrument. In its own frame x runs from the rings' centres to the tip, the rings lie in
/// the xz plane on either side of the x axis, and y is the thickness.
struct Instrument {
    float length = 150;
    float pivot = 105; ///< x of the box lock.
    float ringLong = 13;
    float ringShort = 11;
    float ringHalfWidth = 1.8F;
    float ringHalfDepth = 1.5F; ///< Within the ring's plane.
    float ringSquareness = 2;
    float ringTaper = 0;    ///< How much thinner the ring is at its far end.
    float ringOffset = 15;  ///< z of the upper ring's centre.
    float joinAngle = 0.8F; ///< Where the shank leaves the ring: 0 toward the tip, π/2 toward the other ring.
    float shankHalfWidth = 1.4F;
    float shankHalfDepth = 1.8F;
    float shankSquareness = 3;
    float shankBow = 0;
    float jawCurve = 0; ///< Sideways reach of the tip.
    float jawCurvePower = 2;
    float jawLoop = 0; ///< Half-length of a loop at the tip, as on sponge forceps.
    float jawBow = 0;  ///< Pincer-like gap between the jaws, as on towel clips.
    bool scissors = false;
    float plated = 0; ///< Share of the shank that has the ring's finish.
    Material body;
    std::array<Material, 2> ringFinish;
    std::optional<Material> tape;

    static Instrument random(Random& random, float finish);
    /// Another of the same kind, as unlike as two from one set are.
    [[nodiscard]] Instrument sibling(Random& random) const;
    /// How far the rings reach from the x axis.
    [[nodiscard]] float halfHeight() const { return ringOffset + ringShort + ringHalfDepth; }
};

/// Adds the geometry, with the halves `opening` radians apart, and returns its handle for the caller to list.
Handle addInstrument(Scene& scene, const Instrument& instrument, const Pose& pose, float opening, Random& random);

} // namespace chainlook::render
