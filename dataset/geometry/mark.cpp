#include "dataset/geometry/mark.h"

#include <algorithm>

namespace chainlook {

int countMarks(const Chains& chains) {
    size_t total = 0;
    for (const Chain& chain : chains) {
        total += chain.size();
    }
    return static_cast<int>(total);
}

Marks flatten(const Chains& chains) {
    Marks marks;
    for (const Chain& chain : chains) {
        marks.insert(marks.end(), chain.begin(), chain.end());
    }
    return marks;
}

std::vector<Point> centres(const Marks& marks) {
    std::vector<Point> points(marks.size());
    std::ranges::transform(marks, points.begin(), &Mark::centre);
    return points;
}

double median(std::vector<double> values) {
    if (values.empty()) {
        return 0;
    }
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

} // namespace chainlook
