#pragma once

#include "dataset/geometry/point.h"

#include <memory>
#include <vector>

namespace chainlook {

/// An R-tree over fixed points. Results are indices into them, nearest first.
class PointIndex {
public:
    explicit PointIndex(const std::vector<Point>& points);

    [[nodiscard]] std::vector<int> nearest(Point to, int count) const;
    [[nodiscard]] std::vector<int> within(Point of, double radius) const;

private:
    struct Tree;
    std::shared_ptr<const Tree> m_tree;
};

} // namespace chainlook
