#include "dataset/render/instrument.h"

namespace chainlook::render {
namespace {

/// Builds the half whose ring is on the `side` (±1) of the x axis.
class HalfBuilder {
public:
    HalfBuilder(Scene& scene, const Instrument& instrument, const Pose& pose, float side)
        : m_scene(scene), m_kind(instrument), m_pose(pose), m_side(side) {}

    BuiltRing addRing() {
        const Instrument& k = m_kind;
        const Vec centre(0, 0, m_side * k.ringOffset);
        const Vec along(k.ringLong, 0, 0);
        const Vec outward(0, 0, m_side * k.ringShort);
        const auto at = [&](float t) {
            const Vec c = onCircle(2 * pi * t - k.joinAngle);
            const float taper = 1 + k.ringTaper * std::cos(2 * pi * t);
            return Section{centre + along * c[0] + outward * c[1], k.ringHalfWidth * taper, k.ringHalfDepth * taper};
        };
        const int part = m_scene.addTube(
            {.at = at, .steps = 32, .sides = 14, .squareness = k.ringSquareness, .loop = true}, m_pose, ringFinish());
        return {m_pose(centre), m_pose.rotation * along, m_pose.rotation * outward, k.ringHalfWidth, part};
    }

    void addShank() {
        if (m_kind.plated > 0) {
            addShankStretch(0, m_kind.plated, 1, ringFinish());
        }
        addShankStretch(m_kind.plated, 1, 1, m_kind.body);
        if (m_kind.scissors) {
            return;
        }
        const Vec root = shank(0.04F).centre;
        const auto ratchet = [&](float t) {
            return Section{root + Vec(0, m_side * 0.6F * t, -m_side * t * (std::abs(root[2]) + 3)), 0.9F, 2.2F};
        };
        m_scene.addTube({.at = ratchet, .steps = 1, .squareness = 4}, m_pose,
                        m_kind.plated > 0 ? ringFinish() : m_kind.body);
    }

    void addShankStretch(float from, float to, float swell, const Material& material) {
        const auto at = [&](float t) {
            const Section section = shank(from + (to - from) * t);
            return Section{section.centre, section.side * swell, section.rise * swell};
        };
        m_scene.addTube({.at = at,
                         .steps = 1 + static_cast<int>(13 * (to - from)),
                         .sides = 12,
                         .squareness = m_kind.shankSquareness},
                        m_pose, material);
    }

    void addJaw() {
        const Instrument& k = m_kind;
        const Section lock = shank(1);
        const float reach = k.length - k.pivot - 2 * k.jawLoop;
        const auto at = [&](float t) {
            const float rise = std::lerp(lock.rise, k.scissors ? 0.9F : 0.8F, k.scissors ? t * t : t);
            const float z =
                (k.scissors ? 0.3F : 0.9F) * rise * smoothStep(0, 0.2F, t) + k.jawBow * std::sin(pi * t * t);
            return Section{
                {k.pivot + reach * t, lock.centre[1] + k.jawCurve * std::pow(t, k.jawCurvePower), -m_side * z},
                std::lerp(lock.side, k.scissors ? 0.5F : 0.9F, t),
                rise};
        };
        m_scene.addTube({.at = at, .steps = 12, .squareness = k.shankSquareness}, m_pose, k.body);
        const Vec tip = at(1).centre;
        if (m_side > 0) {
            m_scene.blades.insert(m_scene.blades.end(),
                                  {m_pose(tip), m_pose(at(0.6F).centre), m_pose(shank(0.7F).centre)});
        }
        if (k.jawLoop > 0) {
            // Loops are the likeliest of all to be taken for handles.
            m_scene.blades.insert(m_scene.blades.end(), 3, m_pose(tip + Vec(k.jawLoop, 0, 0)));
            const auto loop = [&](float t) {
                const Vec c = onCircle(2 * pi * t);
                return Section{tip + Vec(1 + c[0], 0.6F * c[1], 0) * k.jawLoop, 0.6F * k.shankHalfWidth,
                               0.1F * k.jawLoop + 0.4F * k.shankHalfDepth};
            };
            m_scene.addTube({.at = loop, .sideAxis = upward(), .steps = 18, .loop = true}, m_pose, k.body);
        }
    }

private:
    [[nodiscard]] const Material& ringFinish() const { return m_kind.ringFinish[m_side > 0 ? 0 : 1]; }

    /// From the ring (0) to the box lock (1).
    [[nodiscard]] Section shank(float t) const {
        const Instrument& k = m_kind;
        const float startX = k.ringLong * std::cos(k.joinAngle);
        const float startZ = k.ringOffset - k.ringShort * std::sin(k.joinAngle);
        const float neck = smoothStep(0.12F, 0, t);
        const float lock = smoothStep(0.7F, 0.95F, t);
        const float z = startZ * (1 - t) + k.shankBow * std::sin(pi * t);
        const float width = std::lerp(k.shankHalfWidth, k.ringHalfWidth * 0.95F, neck);
        const float lockWidth = k.shankHalfWidth * (k.scissors ? 0.7F : 1.35F + 0.1F * m_side);
        return {{std::lerp(startX, k.pivot, t), k.scissors ? m_side * lockWidth * lock : 0, m_side * z},
                std::lerp(width, lockWidth, lock),
                k.shankHalfDepth * (1 + 0.3F * neck + (k.scissors ? 1.1F : 0.7F) * lock)};
    }

    Scene& m_scene;
    const Instrument& m_kind;
    Pose m_pose;
    float m_side;
};

void chooseFinish(Instrument& k, Random& random, float finish) {
    k.body = steel(random, finish);
    k.ringFinish = {k.body, k.body};
    const float draw = random.uniform();
    if (draw < 0.17F) {
        k.ringFinish.fill(gold(random, finish));
        k.plated = random.uniform(0.1F, 0.5F);
    } else if (draw < 0.27F) {
        k.ringFinish.fill(coating(random));
        k.plated = random.chance(0.5F) ? random.uniform(0.01F, 0.05F) : random.uniform(0.05F, 0.2F);
        const float thickness = random.uniform(0.1F, 0.8F);
        k.ringHalfWidth += thickness;
        k.ringHalfDepth += thickness;
    }
    if (random.chance(0.1F)) {
        k.ringFinish.at(random.integer(0, 1)) = k.body;
    }
    if (random.chance(0.35F)) {
        k.tape = plastic(random);
    }
}

} // namespace

Instrument Instrument::random(Random& random, float finish) {
    Instrument k;
    const float size = random.uniform();
    k.scissors = random.chance(0.25F);
    k.length = 90 + 110 * size + random.uniform(0, random.chance(0.15F) ? 90 : 45);
    k.pivot = k.length * random.uniform(0.6F, 0.84F);
    k.ringLong = 11 + 3 * size + random.within(1.3F);
    k.ringShort = k.ringLong * random.uniform(0.72F, 1);
    k.ringHalfWidth = (1.65F + 0.65F * size) * random.logUniform(0.75F, 1.4F);
    k.ringHalfDepth = std::min(2.4F, k.ringHalfWidth * random.uniform(0.55F, 1.05F));
    k.ringSquareness = random.chance(0.6F) ? random.uniform(1.9F, 2.3F) : random.uniform(2.3F, 3.4F);
    k.ringTaper = random.uniform(0, 0.15F);
    k.ringOffset = k.ringShort + k.ringHalfDepth + (k.scissors ? random.uniform(0, 1) : random.uniform(0.3F, 5));
    k.joinAngle = random.uniform(k.scissors ? 0.15F : 0.4F, 1.1F);
    k.shankHalfWidth = k.ringHalfWidth * random.uniform(0.6F, 0.95F);
    k.shankHalfDepth = random.uniform(1.3F, 2.2F);
    k.shankSquareness = random.uniform(2, 4.5F);
    k.shankBow = random.chance(0.25F) ? random.uniform(-2.5F, 4) : 0;
    k.jawCurve = random.chance(0.55F) ? random.sign() * random.uniform(4, 28) : 0;
    k.jawCurvePower = random.logUniform(2, 8);
    if (!k.scissors && random.chance(0.18F)) {
        k.jawLoop = std::min(random.uniform(4, 15), (k.length - k.pivot) / 3);
    } else if (!k.scissors && random.chance(0.16F)) {
        k.jawBow = random.uniform(2, 9);
    }
    chooseFinish(k, random, finish);
    return k;
}

Instrument Instrument::sibling(Random& random) const {
    Instrument k = *this;
    k.ringHalfWidth *= 1 + random.normal(0.04F);
    k.ringOffset += random.uniform(0, 0.6F);
    const float wear = std::exp(random.normal(0.2F));
    const float tint = 1 + random.within(0.08F);
    for (Material* material : {&k.body, &k.ringFinish.front(), &k.ringFinish.back()}) {
        material->roughness *= wear;
        material->colour *= tint;
    }
    if (random.chance(0.15F)) {
        k.jawCurve = -k.jawCurve;
    }
    if (random.chance(0.3F)) {
        k.tape = random.chance(0.4F) ? std::optional(plastic(random)) : std::nullopt;
    }
    return k;
}

Handle addInstrument(Scene& scene, const Instrument& instrument, const Pose& pose, float opening, Random& random) {
    Handle handle;
    const Vec pivot(instrument.pivot, 0, 0);
    for (const float side : {1.F, -1.F}) {
        HalfBuilder half(scene, instrument, Pose{}.moved(-pivot).turned(1, side * opening / 2).moved(pivot).then(pose),
                         side);
        handle.rings.at(side > 0 ? 0 : 1) = half.addRing();
        half.addShank();
        half.addJaw();
        if (instrument.tape && random.chance(0.7F)) {
            const float from = random.uniform(0.08F, 0.4F);
            half.addShankStretch(from, from + random.uniform(4, 9) / instrument.pivot, 1.22F, *instrument.tape);
        }
    }
    return handle;
}

} // namespace chainlook::render
