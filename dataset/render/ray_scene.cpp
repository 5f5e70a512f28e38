#include "dataset/render/ray_scene.h"

#include <limits>
#include <stdexcept>

namespace chainlook::render {
namespace {

RTCRay makeRay(const Vec& origin, const Vec& direction) {
    return {.org_x = origin[0],
            .org_y = origin[1],
            .org_z = origin[2],
            .dir_x = direction[0],
            .dir_y = direction[1],
            .dir_z = direction[2],
            .tfar = std::numeric_limits<float>::infinity(),
            .mask = ~0U};
}

template <typename Item>
void upload(RTCGeometry geometry, RTCBufferType type, RTCFormat format, const std::vector<Item>& items) {
    void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Item), items.size());
    if (buffer == nullptr) {
        throw std::runtime_error("Embree could not store the scene");
    }
    std::uninitialized_copy(items.begin(), items.end(), static_cast<Item*>(buffer));
}

} // namespace

// One build thread: scenes are rendered side by side, and a fixed build order keeps the pixels the same on every run.
RayScene::RayScene(const Scene& scene)
    : m_scene(scene), m_device(rtcNewDevice("threads=1"), rtcReleaseDevice),
      m_index(rtcNewScene(m_device.get()), rtcReleaseScene) {
    const std::unique_ptr<RTCGeometryTy, decltype(&rtcReleaseGeometry)> geometry(
        rtcNewGeometry(m_device.get(), RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry);
    upload(geometry.get(), RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, scene.positions);
    upload(geometry.get(), RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, scene.triangles);
    rtcCommitGeometry(geometry.get());
    rtcAttachGeometry(m_index.get(), geometry.get());
    rtcSetSceneBuildQuality(m_index.get(), RTC_BUILD_QUALITY_HIGH);
    rtcCommitScene(m_index.get());
}

std::optional<Hit> RayScene::cast(const Vec& origin, const Vec& direction) const {
    RTCRayHit query{.ray = makeRay(origin, direction)};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(m_index.get(), &query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) {
        return std::nullopt;
    }

    const cv::Vec3i& corners = m_scene.triangles[query.hit.primID];
    const auto blend = [&](const auto& values) {
        return values[corners[0]] * (1 - query.hit.u - query.hit.v) + values[corners[1]] * query.hit.u +
               values[corners[2]] * query.hit.v;
    };
    Vec face = unit({query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z});
    if (face.dot(direction) > 0) {
        face = -face;
    }
    const Vec normal = unit(blend(m_scene.normals));
    return Hit{.position = origin + direction * query.ray.tfar + face * 0.02F,
               .normal = normal.dot(face) < 0 ? -normal : normal,
               .uv = blend(m_scene.uvs),
               .distance = query.ray.tfar,
               .part = m_scene.partOfTriangle[query.hit.primID]};
}

bool RayScene::blocked(const Vec& origin, const Vec& direction) const {
    RTCRay ray = makeRay(origin, direction);
    rtcOccluded1(m_index.get(), &ray);
    return ray.tfar < 0;
}

} // namespace chainlook::render
