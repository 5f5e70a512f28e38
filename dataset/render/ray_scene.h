#pragma once

#include "dataset/render/scene.h"

#include <embree4/rtcore.h>

#include <memory>
#include <optional>

namespace chainlook::render {

struct Hit {
    Vec position; ///< Just off the surface, on the ray's side.
    Vec normal;   ///< Smooth, and on the ray's side.
    cv::Vec2f uv;
    float distance = 0;
    int part = 0;
};

/// A scene, which must outlive this, made ready for casting rays with Embree.
class RayScene {
public:
    explicit RayScene(const Scene& scene);

    [[nodiscard]] const Scene& scene() const { return m_scene; }
    [[nodiscard]] std::optional<Hit> cast(const Vec& origin, const Vec& direction) const;
    [[nodiscard]] bool blocked(const Vec& origin, const Vec& direction) const;

private:
    const Scene& m_scene;
    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> m_device;
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> m_index;
};

} // namespace chainlook::render
