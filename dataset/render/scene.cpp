#include "dataset/render/scene.h"

namespace chainlook::render {
namespace {

float fraction(int index, int count) {
    return static_cast<float>(index) / static_cast<float>(count);
}
float signedPower(float value, float exponent) {
    return std::copysign(std::pow(std::abs(value), exponent), value);
}

} // namespace

int Scene::addTube(const Tube& tube, const Pose& pose, const Material& material) {
    std::vector<cv::Vec4f> outline; // Position and normal on the unit superellipse.
    for (int k = 0; k <= tube.sides; ++k) {
        const Vec c = onCircle(2 * pi * fraction(k, tube.sides));
        const float e = 2 / tube.squareness;
        outline.emplace_back(signedPower(c[0], e), signedPower(c[1], e), signedPower(c[0], 2 - e),
                             signedPower(c[1], 2 - e));
    }
    const int cap = tube.loop ? 0 : 1;
    const float girth = 2 * pi * tube.at(0.5F).side;
    float travelled = static_cast<float>(parts.size() % 97) * 13; // Each part wears differently.
    Vec previous = tube.at(0).centre;
    for (int i = -cap; i <= tube.steps + cap; ++i) {
        const float t = std::clamp(fraction(i, tube.steps), 0.F, 1.F);
        const Section section = tube.at(t);
        const Vec tangent = unit(tube.at(std::min(t + 0.002F, 1.F)).centre - tube.at(std::max(t - 0.002F, 0.F)).centre);
        const Vec rise = unit(tangent.cross(tube.sideAxis));
        const Vec side = rise.cross(tangent);
        travelled += norm(section.centre - previous);
        previous = section.centre;
        const bool isCap = i < 0 || i > tube.steps;
        const Vec outOfEnd = i < 0 ? -tangent : tangent;
        for (int k = 0; k <= tube.sides; ++k) {
            const cv::Vec4f& o = outline[k];
            const Vec offset = isCap ? outOfEnd * (0.4F * std::min(section.side, section.rise))
                                     : side * (o[0] * section.side) + rise * (o[1] * section.rise);
            positions.push_back(pose(section.centre + offset));
            normals.push_back(pose.rotation *
                              (isCap ? outOfEnd : unit(side * (o[2] / section.side) + rise * (o[3] / section.rise))));
            uvs.emplace_back(travelled, girth * fraction(k, tube.sides));
        }
    }
    return closeGrid({tube.sides, tube.steps + 2 * cap}, material);
}

int Scene::addRod(const Vec& from, const Vec& to, float radius, const Pose& pose, const Material& material) {
    const Vec axis = unit(to - from);
    // Long thin triangles slow the ray tracer down.
    const int steps = 1 + static_cast<int>(norm(to - from) / 25);
    return addTube({.at = [&](float t) { return Section{mix(from, to, t), radius, radius}; },
                    .sideAxis = std::abs(axis[2]) < 0.9F ? upward() : Vec(0, 1, 0),
                    .steps = steps,
                    .sides = radius > 1 ? 10 : 5},
                   pose, material);
}

int Scene::addSheet(const std::function<Vec(float, float)>& at, cv::Size cells, cv::Size2f size, const Pose& pose,
                    const Material& material) {
    const int first = static_cast<int>(positions.size());
    for (int j = 0; j <= cells.height; ++j) {
        for (int i = 0; i <= cells.width; ++i) {
            const float u = fraction(i, cells.width);
            const float v = fraction(j, cells.height);
            positions.push_back(pose(at(u, v)));
            uvs.emplace_back(u * size.width, v * size.height);
        }
    }
    const auto vertex = [&](int i, int j) {
        return positions[first + std::clamp(j, 0, cells.height) * (cells.width + 1) + std::clamp(i, 0, cells.width)];
    };
    for (int j = 0; j <= cells.height; ++j) {
        for (int i = 0; i <= cells.width; ++i) {
            normals.push_back(unit((vertex(i + 1, j) - vertex(i - 1, j)).cross(vertex(i, j + 1) - vertex(i, j - 1))));
        }
    }
    return closeGrid(cells, material);
}

/// Joins the vertices added last, row by row, into one part.
int Scene::closeGrid(cv::Size cells, const Material& material) {
    const int stride = cells.width + 1;
    const int first = static_cast<int>(positions.size()) - stride * (cells.height + 1);
    for (int j = 0; j < cells.height; ++j) {
        for (int i = 0; i < cells.width; ++i) {
            const int corner = first + j * stride + i;
            triangles.emplace_back(corner, corner + 1, corner + stride + 1);
            triangles.emplace_back(corner, corner + stride + 1, corner + stride);
        }
    }
    const int part = static_cast<int>(parts.size());
    partOfTriangle.resize(triangles.size(), part);
    parts.push_back(material);
    return part;
}

} // namespace chainlook::render
