#pragma once

#include "dataset/files/files.h"

#include <map>

namespace chainlook {

/// Hands out names that differ even on a disk that ignores letter case.
class UniqueNames {
public:
    /// `wish` itself the first time, and then with _2, _3 and so on.
    std::string take(const std::string& wish) {
        std::string name = wish;
        while (!m_uses.emplace(lowerCase(name), 1).second) {
            name = wish + '_' + std::to_string(++m_uses[lowerCase(wish)]);
        }
        return name;
    }

private:
    std::map<std::string, int> m_uses;
};

} // namespace chainlook
