#pragma once

#include "dataset/render/scene.h"

namespace chainlook::render {

/// Stands `count` instruments on edge, on a rolled towel, a stringer, a tray's edge or the bare table. In the frame of
/// `pose` the row is centred on the origin and runs along y, with the tips toward x. Returns its length.
float addRow(Scene& scene, int count, const Pose& pose, float finish, Random& random);

/// Lays one instrument flat, closed or open, with its rings at the origin of `pose`.
void addFlatInstrument(Scene& scene, const Pose& pose, float finish, Random& random);

} // namespace chainlook::render
