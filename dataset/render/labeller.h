#pragma once

#include "dataset/geometry/mark.h"
#include "dataset/render/camera.h"
#include "dataset/render/ray_scene.h"

namespace chainlook::render {

struct Labels {
    Chains chains;
    int hidden = 0; ///< Handles in the frame that have no mark, because less than a fifth of their crest shows.
};

/// Marks each handle in view. A standing instrument's mark is on its upper ring, between "up" and "toward the camera".
Labels label(const RayScene& rays, const Camera& camera);

} // namespace chainlook::render
