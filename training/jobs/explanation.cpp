#include "training/jobs/explanation.h"

#include "dataset/geometry/point_index.h"
#include "dataset/geometry/rings.h"

namespace chainlook {

std::vector<std::vector<double>> attentionMatrix(const Explanation& explanation, int layer, const Marks& marks) {
    const PointIndex index(centres(marks));
    const auto markAt = [&](Point at) {
        for (const int i : index.nearest(at, 3)) {
            const Point offset = offsetInRings(marks[i], at);
            if (length({offset.x, offset.y / (4 * elongation(marks[i].w, marks[i].h))}) < 0.5) {
                return i;
            }
        }
        return -1;
    };
    std::vector matrix(marks.size(), std::vector<double>(marks.size()));
    std::vector<double> totals(marks.size());
    for (const AttentionLink& link : explanation.attention) {
        const int from = link.layer == layer ? markAt(link.from) : -1;
        if (from < 0) {
            continue;
        }
        totals[from] += link.weight;
        if (const int to = markAt(link.to); to >= 0) {
            matrix[from][to] += link.weight;
        }
    }
    for (size_t i = 0; i < marks.size(); ++i) {
        for (double& weight : matrix[i]) {
            weight /= std::max(totals[i], 1e-9);
        }
    }
    return matrix;
}

} // namespace chainlook
