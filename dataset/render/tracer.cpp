#include "dataset/render/tracer.h"
#include "dataset/render/denoiser.h"

#include <opencv2/imgproc.hpp>

namespace chainlook::render {
namespace {

constexpr int baseSamples = 2;
constexpr int mostBounces = 4;
/// Stands in for the light that matt surfaces throw into each other's shadows.
constexpr float shadowFill = 0.1F;

float wrap(float value) {
    return value - std::floor(value);
}

/// Points of the cube [-1, 1]³ that lie evenly for consecutive `k`.
Vec spiral(float start, float k) {
    return Vec(wrap(start), wrap(0.3F + k * 0.8191725F + start * 0.13F), wrap(0.6F + k * 0.5497005F + start * 0.13F)) *
               2.F -
           grey(1);
}

/// Matt surfaces keep their colour and their shadow apart, so that the noisy shadow alone can be smoothed.
class Tracer {
public:
    Tracer(const RayScene& rays, const Camera& camera, const Lighting& lighting)
        : m_rays(rays), m_camera(camera), m_lighting(lighting), m_reflected(camera.size.area()),
          m_matt(camera.size, Colour()), m_light(camera.size, cv::Vec2f()), m_shiny(camera.size, 0) {}

    cv::Mat3f run(int samples) {
        sampleWhere(cv::Mat1b(m_camera.size, 1), 0, baseSamples);
        cv::Mat1b nearSteel;
        cv::dilate(m_shiny, nearSteel, {});
        sampleWhere(nearSteel, baseSamples, samples);
        cv::GaussianBlur(m_light, m_light, {}, 1.8);
        const cv::Mat3f reflected = denoised(m_reflected, nearSteel);
        cv::Mat3f image(m_camera.size);
        for (int i = 0; i < m_camera.size.area(); ++i) {
            const float lit = m_light(i)[0] / (m_light(i)[1] + 1e-6F);
            const Colour& squeezed = reflected(i);
            image(i) = squeezed / (1 - squeezed[1] / highlightLimit) +
                       m_matt(i) * (std::lerp(shadowFill, 1.F, lit) / m_reflected[i].paths);
        }
        return image;
    }

private:
    /// Reflections are averaged on a compressed scale that ends here, so that one path into a lamp makes no speck.
    static constexpr float highlightLimit = 2.5F;

    void sampleWhere(const cv::Mat1b& mask, int from, int to) {
        for (int y = 0; y < mask.rows; ++y) {
            for (int x = 0; x < mask.cols; ++x) {
                if (mask(y, x) == 0) {
                    continue;
                }
                for (int k = from; k < to; ++k) {
                    sample(x, y, static_cast<float>(k));
                }
            }
        }
    }

    void sample(int x, int y, float k) {
        const auto column = static_cast<float>(x);
        const auto row = static_cast<float>(y);
        // Low-discrepancy sequences spread the samples over the pixel, and the lamps over neighbouring pixels.
        const Vec ray = m_camera.ray(column + wrap(0.12F + k * 0.7548777F), row + wrap(0.22F + k * 0.5698403F));
        const float lamp = wrap(wrap(column * 0.7548777F + row * 0.5698403F) + k * 0.618034F);
        Reflections& pixel = m_reflected[y * m_camera.size.width + x];
        pixel.paths += 1;
        const std::optional<Hit> hit = m_rays.cast(m_camera.eye, ray);
        if (!hit) {
            return;
        }
        const Material& material = m_rays.scene().parts[hit->part];
        const Colour albedo = material.albedo(hit->uv, hit->distance / m_camera.focal);
        if (material.metal || material.gloss > 0) {
            const Colour colour = reflection(*hit, ray, albedo, lamp, spiral(lamp, k));
            pixel.add(colour / (1 + colour[1] / highlightLimit), *hit);
        }
        if (material.metal) {
            m_shiny(y, x) = 1;
            return;
        }
        m_matt(y, x) += albedo.mul(m_lighting.irradiance(hit->normal));
        const Vec& toLamp = m_lighting.sample(lamp);
        const float weight = std::max(toLamp.dot(hit->normal), 0.02F) / std::max(toLamp[2], 0.2F);
        m_light(y, x) += cv::Vec2f(m_rays.blocked(hit->position, toLamp) ? 0 : weight, weight);
    }

    /// Follows a path from mirror to mirror until it reaches the sky or something matt.
    Colour reflection(Hit hit, Vec ray, Colour albedo, float lamp, Vec scatter) {
        Colour carried = grey(1);
        float roughness = 0;
        for (int bounce = 0; bounce < mostBounces; ++bounce) {
            const Material& material = m_rays.scene().parts[hit.part];
            const float facing = std::max(-ray.dot(hit.normal), 0.F);
            const float slant = (1 - facing) * (1 - facing);
            const float grazing = slant * slant * (1 - facing);
            carried = carried.mul(material.metal ? mix(albedo, grey(0.9F), grazing * 0.7F)
                                                 : grey(material.gloss * (0.04F + 0.5F * grazing)));
            const Vec mirrored = unit(ray + hit.normal * (2 * facing));
            ray = unit(mirrored + scatter * (1.3F * material.roughness));
            scatter = {scatter[1], -scatter[2], scatter[0]};
            ray = unit(ray + hit.normal * std::max(0.05F - ray.dot(hit.normal), 0.F));
            roughness = std::max(roughness, material.roughness);
            const std::optional<Hit> next = m_rays.cast(hit.position, ray);
            if (!next) {
                return carried.mul(m_lighting.radiance(mirrored, roughness));
            }
            hit = *next;
            const Material& met = m_rays.scene().parts[hit.part];
            albedo = met.pattern == Pattern::Photo ? met.albedo(hit.uv, 1) : met.colour;
            if (!met.metal) {
                const float lit = m_rays.blocked(hit.position, m_lighting.sample(lamp)) ? shadowFill : 1;
                return carried.mul(albedo).mul(m_lighting.irradiance(hit.normal)) * lit;
            }
        }
        return carried * 0.05F;
    }

    const RayScene& m_rays;
    const Camera& m_camera;
    const Lighting& m_lighting;
    std::vector<Reflections> m_reflected;
    cv::Mat3f m_matt;
    cv::Mat2f m_light; ///< Weight of the shadow rays that got through, and of all.
    cv::Mat1b m_shiny;
};

} // namespace

cv::Mat3f trace(const RayScene& rays, const Camera& camera, const Lighting& lighting, int samples) {
    return Tracer(rays, camera, lighting).run(samples);
}

} // namespace chainlook::render
