#pragma once

#include "dataset/render/material.h"

#include <array>
#include <functional>
#include <vector>

namespace chainlook::render {

/// A cross-section of a tube.
struct Section {
    Vec centre;
    float side = 1; ///< Half the extent along the tube's side axis.
    float rise = 1; ///< Half the extent at right angles to that.
};

struct Tube {
    std::function<Section(float)> at; ///< The section at t in [0, 1].
    Vec sideAxis{0, 1, 0};
    int steps = 12;
    int sides = 8;
    float squareness = 2; ///< Superellipse exponent: 2 is round, 4 nearly square.
    bool loop = false;
};

/// A finger ring as built: the ellipse centre + along·cos + outward·sin, where `outward` points away from the other
/// ring.
struct BuiltRing {
    Vec centre;
    Vec along;
    Vec outward;
    float halfWidth = 0;
    int part = 0;
};

struct Handle {
    std::array<BuiltRing, 2> rings; ///< The upper one first.
    bool flat = false;
    int row = 0;
};

/// Triangles with smooth normals, grouped into parts of one material each, and the handles among them.
struct Scene {
    std::vector<Vec> positions;
    std::vector<Vec> normals;
    std::vector<cv::Vec2f> uvs;
    std::vector<cv::Vec3i> triangles;
    std::vector<int> partOfTriangle;
    std::vector<Material> parts;
    std::vector<Handle> handles;   ///< Row by row, each in counting order.
    std::vector<Vec> distractions; ///< Places that could be mistaken for handles.
    std::vector<Vec> blades;       ///< The same, on the instruments themselves.

    /// Each of these returns the new part's number.
    int addTube(const Tube& tube, const Pose& pose, const Material& material);
    int addRod(const Vec& from, const Vec& to, float radius, const Pose& pose, const Material& material);
    /// A surface over [0, 1]², whose texture spans `size` millimetres.
    int addSheet(const std::function<Vec(float, float)>& at, cv::Size cells, cv::Size2f size, const Pose& pose,
                 const Material& material);

private:
    int closeGrid(cv::Size cells, const Material& material);
};

} // namespace chainlook::render
