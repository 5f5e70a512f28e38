#include "dataset/geometry/point_index.h"

#include <boost/geometry/algorithms/comparable_distance.hpp>
#include <boost/geometry/algorithms/intersects.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/register/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>

BOOST_GEOMETRY_REGISTER_POINT_2D(chainlook::Point, double, boost::geometry::cs::cartesian, x, y)

namespace chainlook {
namespace {

namespace bgi = boost::geometry::index;
using Entry = std::pair<Point, int>;

std::vector<int> byDistance(std::vector<Entry> entries, Point from) {
    std::ranges::sort(entries, {},
                      [&](const Entry& entry) { return std::pair(distance(entry.first, from), entry.second); });
    std::vector<int> indices(entries.size());
    std::ranges::transform(entries, indices.begin(), &Entry::second);
    return indices;
}

} // namespace

struct PointIndex::Tree {
    bgi::rtree<Entry, bgi::quadratic<16>> entries;
};

PointIndex::PointIndex(const std::vector<Point>& points) {
    std::vector<Entry> entries;
    entries.reserve(points.size());
    for (const Point& point : points) {
        entries.emplace_back(point, entries.size());
    }
    m_tree = std::make_shared<Tree>(Tree{decltype(Tree::entries)(entries)});
}

std::vector<int> PointIndex::nearest(Point to, int count) const {
    std::vector<Entry> found;
    m_tree->entries.query(bgi::nearest(to, count), std::back_inserter(found));
    return byDistance(std::move(found), to);
}

std::vector<int> PointIndex::within(Point of, double radius) const {
    const Point corner{radius, radius};
    std::vector<Entry> found;
    m_tree->entries.query(bgi::intersects(boost::geometry::model::box<Point>(of - corner, of + corner)),
                          std::back_inserter(found));
    std::erase_if(found, [&](const Entry& entry) { return distance(entry.first, of) > radius; });
    return byDistance(std::move(found), of);
}

} // namespace chainlook
