#include "dataset/render/lighting.h"

#include "dataset/render/material.h"

#include <opencv2/imgproc.hpp>

namespace chainlook::render {
namespace {

// The maps use Lambert's equal-area projection about the zenith, which needs no trigonometry to look up.
constexpr int mapSize = 128;
constexpr float finestBlur = 0.015F;
constexpr int sampleCount = 256;

Vec directionAt(int x, int y, int size) {
    const float u = (static_cast<float>(x) + 0.5F) / static_cast<float>(size) * 2 - 1;
    const float v = (static_cast<float>(y) + 0.5F) / static_cast<float>(size) * 2 - 1;
    const float r2 = std::min(u * u + v * v, 0.999F);
    return unit({2 * u * std::sqrt(1 - r2), 2 * v * std::sqrt(1 - r2), 1 - 2 * r2});
}

Colour lookUp(const cv::Mat3f& map, const Vec& direction) {
    const float half = static_cast<float>(map.cols) / 2;
    const float scale = half / std::sqrt(2 * std::max(1 + direction[2], 1e-4F));
    const float u = std::clamp(direction[0] * scale + half - 0.5F, 0.F, 2 * half - 1.001F);
    const float v = std::clamp(direction[1] * scale + half - 0.5F, 0.F, 2 * half - 1.001F);
    const auto x = static_cast<int>(u);
    const auto y = static_cast<int>(v);
    const float across = u - static_cast<float>(x);
    return mix(mix(map(y, x), map(y, x + 1), across), mix(map(y + 1, x), map(y + 1, x + 1), across),
               v - static_cast<float>(y));
}

template <typename Shade>
cv::Mat3f paint(int size, const Shade& shade) {
    cv::Mat3f map(size, size);
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            map(y, x) = shade(directionAt(x, y, size));
        }
    }
    return map;
}

Colour tint(float warmth) {
    return {std::exp(warmth), 1, std::exp(-warmth)};
}

cv::Mat3f paintRoom(Random& random) {
    struct Lamp {
        Pose frame;
        cv::Vec2f half;
        Colour colour;
    };
    std::vector<Lamp> lamps(random.integer(1, 7));
    const float warmth = random.normal(0.12F);
    for (Lamp& lamp : lamps) {
        lamp.frame =
            Pose{}.turned(2, random.angle()).turned(1, random.uniform(0, 65 * degree)).turned(2, random.angle());
        lamp.half[0] = random.logUniform(0.05F, 0.6F);
        lamp.half[1] = lamp.half[0] * random.logUniform(0.25F, 1);
        const float power =
            random.logUniform(0.2F, 1) / (4 * lamp.half[0] * lamp.half[1] * static_cast<float>(lamps.size()));
        lamp.colour = tint(warmth + random.normal(0.08F)) * (power * 4);
    }
    const Colour walls = tint(random.normal(0.2F)) * random.logUniform(0.04F, 1.2F);
    const float shift = random.uniform(0, 500);
    const float busy = random.uniform(0.2F, 1.6F);
    return paint(mapSize, [&](const Vec& d) {
        const float patches = noise(d[0] * 2 + shift, d[1] * 2) + 0.6F * std::round(noise(d[0] * 5, d[1] * 5 + shift));
        Colour colour = walls * std::exp(busy * patches);
        for (const Lamp& lamp : lamps) {
            const Vec local = lamp.frame.rotation.t() * d;
            if (std::abs(local[0]) < lamp.half[0] * local[2] && std::abs(local[1]) < lamp.half[1] * local[2]) {
                colour += lamp.colour;
            }
        }
        return colour;
    });
}

cv::Mat3f paintPanorama(const cv::Mat3f& panorama, Random& random) {
    const Pose frame = Pose{}.turned(2, random.angle()).turned(0, random.normal(0.5F));
    const float saturation = random.uniform(0.2F, 0.9F);
    return paint(mapSize, [&](const Vec& direction) {
        const Vec d = frame.rotation * direction;
        const auto x = static_cast<int>((std::atan2(d[1], d[0]) / pi + 1) / 2 * static_cast<float>(panorama.cols));
        const auto y =
            static_cast<int>(std::acos(std::clamp(d[2], -1.F, 1.F)) / pi * static_cast<float>(panorama.rows));
        const Colour& c = panorama(std::min(y, panorama.rows - 1), std::min(x, panorama.cols - 1));
        return mix(grey(c[1]), {c[2], c[1], c[0]}, saturation) + grey(1e-4F);
    });
}

} // namespace

Lighting::Lighting(std::span<const cv::Mat> panoramas, Random& random) {
    prepare(!panoramas.empty() && random.chance(0.35F) ? paintPanorama(random.pick(panoramas), random)
                                                       : paintRoom(random),
            random);
}

void Lighting::prepare(const cv::Mat3f& sharp, Random& random) {
    std::vector<float> shed;
    float total = 0;
    for (int i = 0; i < mapSize * mapSize; ++i) {
        total += sharp(i)[1] * std::max(directionAt(i % mapSize, i / mapSize, mapSize)[2], 0.F);
        shed.push_back(total);
    }
    for (int k = 0; k < sampleCount; ++k) {
        const float u = (static_cast<float>(k) + random.uniform(0.01F, 0.99F)) / sampleCount;
        const auto i = static_cast<int>(std::ranges::lower_bound(shed, u * total) - shed.begin());
        m_samples.push_back(directionAt(i % mapSize, i / mapSize, mapSize));
    }
    // A texel covers 16 / size² steradians.
    const cv::Mat3f scaled = sharp * (pi * mapSize * mapSize / (16 * total));
    float blur = finestBlur;
    for (cv::Mat3f& level : m_blurred) {
        cv::GaussianBlur(scaled, level, {}, blur * mapSize / 4, 0, cv::BORDER_REPLICATE);
        blur *= 2;
    }
    constexpr int coarseSize = 16;
    cv::Mat3f coarse;
    cv::resize(scaled, coarse, {coarseSize, coarseSize}, 0, 0, cv::INTER_AREA);
    m_irradiance = paint(coarseSize, [&](const Vec& normal) {
        Colour sum;
        for (int i = 0; i < coarseSize * coarseSize; ++i) {
            const Vec d = directionAt(i % coarseSize, i / coarseSize, coarseSize);
            // From below the horizon comes only what the table throws back.
            sum += (d[2] > 0 ? coarse(i) : grey(0.15F)) * std::max(d.dot(normal), 0.F);
        }
        return sum * (16 / (pi * coarseSize * coarseSize));
    });
}

Colour Lighting::radiance(const Vec& direction, float roughness) const {
    const int level = std::ilogb(std::max(roughness * 1.41F / finestBlur, 1.F));
    return lookUp(m_blurred.at(std::min<size_t>(level, m_blurred.size() - 1)), direction);
}

Colour Lighting::irradiance(const Vec& normal) const {
    return lookUp(m_irradiance, normal);
}

const Vec& Lighting::sample(float u) const {
    return m_samples[static_cast<size_t>(u * sampleCount) % sampleCount];
}

} // namespace chainlook::render
