#pragma once

#include "dataset/render/camera.h"
#include "dataset/render/lighting.h"
#include "dataset/render/ray_scene.h"

namespace chainlook::render {

/// Path-traces the camera's view into linear RGB. Pixels on and next to steel get `samples` paths, the others two.
cv::Mat3f trace(const RayScene& rays, const Camera& camera, const Lighting& lighting, int samples);

} // namespace chainlook::render
