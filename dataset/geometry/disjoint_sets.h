#pragma once

#include <numeric>
#include <vector>

namespace chainlook {

/// Union-find over 0..count-1. A set is known by its lowest member.
class DisjointSets {
public:
    explicit DisjointSets(size_t count) : m_parent(count) { std::iota(m_parent.begin(), m_parent.end(), 0); }

    int find(int item) {
        while (m_parent[item] != item) {
            item = m_parent[item] = m_parent[m_parent[item]];
        }
        return item;
    }

    void join(int a, int b) {
        a = find(a);
        b = find(b);
        m_parent[std::max(a, b)] = std::min(a, b);
    }

    /// In the order of their lowest members.
    std::vector<std::vector<int>> sets() {
        std::vector<std::vector<int>> all(m_parent.size());
        for (int item = 0; item < std::ssize(m_parent); ++item) {
            all[find(item)].push_back(item);
        }
        std::erase_if(all, [](const std::vector<int>& set) { return set.empty(); });
        return all;
    }

private:
    std::vector<int> m_parent;
};

} // namespace chainlook
