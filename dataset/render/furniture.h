#pragma once

#include "dataset/render/scene.h"

#include <span>

/// What instruments lie on and in.
namespace chainlook::render {

/// A curve over [0, 1].
using Line = std::function<Vec(float)>;

/// The table with its drape, and at random a towel, a steel tray or a wire basket about `extent` across.
void addTable(Scene& scene, cv::Size2f extent, std::span<const cv::Mat> backgrounds, Random& random);
/// A cloth of `size` that lies flat in the middle and rises into creases up to `crumple` high.
void addCloth(Scene& scene, cv::Size2f size, float crumple, const Pose& pose, const Material& material, Random& random);
void addRolledTowel(Scene& scene, const Line& line, float radius, const Pose& pose, Random& random);
void addTrayEdge(Scene& scene, const Line& top, const Pose& pose, Random& random);
void addStringer(Scene& scene, const Line& lower, const Line& upper, const Pose& pose, Random& random);
/// Wire mesh over a rectangle of the xy plane, centred on the origin.
void addMesh(Scene& scene, cv::Size2f size, const Pose& pose, Random& random);

} // namespace chainlook::render
