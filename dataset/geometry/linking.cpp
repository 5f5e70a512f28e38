#include "dataset/geometry/linking.h"

#include "dataset/geometry/chain_edits.h"
#include "dataset/geometry/disjoint_sets.h"
#include "dataset/geometry/point_index.h"
#include "dataset/geometry/rings.h"

#include <algorithm>
#include <utility>

namespace chainlook {
namespace {

/// Grows paths from the shortest links up, joining only their ends.
class Paths {
public:
    explicit Paths(const Marks& marks) : m_marks(marks), m_links(marks.size()), m_sets(marks.size()) {}

    void offer(int a, int b) {
        if (m_links[a].size() == 2 || m_links[b].size() == 2 || m_sets.find(a) == m_sets.find(b)) {
            return;
        }
        // A gap in a row leads on from both ends. A step to the row beside it turns back on one of them at least.
        if (const double there = straightness(a, b), back = straightness(b, a);
            std::max(there, back) < 1 && there + back < 0.6) {
            return;
        }
        m_sets.join(a, b);
        m_links[a].push_back(b);
        m_links[b].push_back(a);
    }

    [[nodiscard]] Chains chains() {
        Chains all;
        for (const std::vector<int>& set : m_sets.sets()) {
            all.push_back(walk(*std::ranges::find_if(set, [&](int i) { return m_links[i].size() < 2; }), set.size()));
        }
        return all;
    }

private:
    [[nodiscard]] Chain walk(int end, size_t most) const {
        Chain chain;
        for (int previous = -1; end >= 0 && chain.size() < most;) {
            chain.push_back(m_marks[end]);
            const auto next = std::ranges::find_if(m_links[end], [&](int i) { return i != previous; });
            previous = std::exchange(end, next == m_links[end].end() ? -1 : *next);
        }
        return chain;
    }

    /// For a long step from a path's `end` to `other`, the cosine of the turn that it takes; else 1.
    [[nodiscard]] double straightness(int end, int other) const {
        const Chain tail = walk(end, 6);
        if (tail.size() < 4) {
            return 1;
        }
        const Point run = tail.front().centre - tail.back().centre;
        const Point step = m_marks[other].centre - tail.front().centre;
        return length(step) > 2.5 * length(run) / static_cast<double>(tail.size() - 1)
                   ? dot(direction(run), direction(step))
                   : 1;
    }

    const Marks& m_marks;
    std::vector<std::vector<int>> m_links;
    DisjointSets m_sets;
};

/// Reverses short stretches while that shortens the chain (2-opt), which undoes the zigzags of greedy linking.
void untangle(Chain& chain) {
    constexpr int64_t window = 12;
    const auto link = [&](int64_t a, int64_t b) {
        return a < 0 || b >= std::ssize(chain) ? 0 : linkLength(chain[a], chain[b]);
    };
    for (bool improved = true; improved;) {
        improved = false;
        for (int64_t i = 0; i < std::ssize(chain); ++i) {
            for (int64_t j = i + 1; j < std::min(i + window, std::ssize(chain)); ++j) {
                if (link(i - 1, j) + link(i, j + 1) < link(i - 1, i) + link(j, j + 1) - 1e-6) {
                    std::reverse(chain.begin() + i, chain.begin() + j + 1);
                    improved = true;
                }
            }
        }
    }
}

/// Greedy linking steps over a few marks, which then belong to the row that passes them.
Chains absorbStrays(Chains paths) {
    const auto strays = std::ranges::stable_partition(paths, [](const Chain& path) { return path.size() > 3; });
    Chains chains(paths.begin(), strays.begin());
    Chains apart;
    for (const Chain& stray : strays) {
        Chain rest;
        for (const Mark& mark : stray) {
            if (const MarkPlace place = bestPlace(chains, mark); place.chain < std::ssize(chains)) {
                insertMark(chains, place, mark);
            } else {
                rest.push_back(mark);
            }
        }
        if (!rest.empty()) {
            apart.push_back(rest);
        }
    }
    chains.insert(chains.end(), apart.begin(), apart.end());
    return chains;
}

} // namespace

double linkLength(const Mark& a, const Mark& b) {
    const Point step = b.centre - a.centre;
    if (!a.ring || !b.ring) {
        return length(step);
    }
    const auto across = [&](const Ring& ring) {
        const Point along = heading(ring.angle);
        return length({dot(step, perpendicular(along)), 0.5 * dot(step, along)});
    };
    return (across(*a.ring) + across(*b.ring)) / 2;
}

Chains linkChains(const Marks& marks) {
    std::vector<double> widths(marks.size());
    std::ranges::transform(marks, widths.begin(), [](const Mark& mark) { return ringOf(mark).width; });
    const double usualWidth = median(widths);
    const PointIndex index(centres(marks));
    std::vector<std::tuple<double, int, int>> links;
    for (int a = 0; a < std::ssize(marks); ++a) {
        for (const int b : index.nearest(marks[a].centre, 14)) {
            if (a != b && distance(marks[a].centre, marks[b].centre) <
                              longestLink * std::max(usualWidth, std::min(widths[a], widths[b]))) {
                links.emplace_back(linkLength(marks[a], marks[b]), a, b);
            }
        }
    }
    std::ranges::sort(links);
    Paths paths(marks);
    for (const auto& [cost, a, b] : links) {
        paths.offer(a, b);
    }

    Chains chains = absorbStrays(paths.chains());
    for (Chain& chain : chains) {
        untangle(chain);
        const Point run = chain.back().centre - chain.front().centre;
        if ((2 * std::abs(run.x) >= std::abs(run.y) ? run.x : run.y) < 0) {
            std::ranges::reverse(chain);
        }
    }
    // The slope keeps pieces of one level row in order from the left.
    std::ranges::sort(chains, {},
                      [](const Chain& chain) { return chain.front().centre.y + 0.25 * chain.front().centre.x; });
    return chains;
}

} // namespace chainlook
