#include "dataset/formats/source.h"

#include "dataset/formats/parsing.h"
#include "dataset/geometry/linking.h"

#include <algorithm>

namespace chainlook {

Chains chainsOf(std::vector<SourceBox> boxes) {
    if (std::ranges::any_of(boxes, [](const SourceBox& box) { return box.chain < 0; })) {
        Marks marks(boxes.size());
        std::ranges::transform(boxes, marks.begin(), &SourceBox::mark);
        return linkChains(marks);
    }
    std::ranges::stable_sort(boxes, {}, [](const SourceBox& box) { return std::pair(box.chain, box.order); });
    Chains chains;
    for (size_t i = 0; i < boxes.size(); ++i) {
        if (i == 0 || boxes[i].chain != boxes[i - 1].chain) {
            chains.emplace_back();
        }
        chains.back().push_back(boxes[i].mark);
    }
    return chains;
}

bool sameKind(std::string_view a, std::string_view b) {
    return a == b || lowerCase(trimmed(a)) == lowerCase(trimmed(b));
}

std::vector<std::string> kindsIn(const Source& source) {
    std::map<std::string, std::string> kinds;
    for (const SourcePhoto& photo : source.photos) {
        for (const SourceBox& box : photo.boxes) {
            kinds.try_emplace(lowerCase(trimmed(box.kind)), trimmed(box.kind));
        }
    }
    std::vector<std::string> names;
    names.reserve(kinds.size());
    for (const auto& [key, name] : kinds) {
        names.push_back(name);
    }
    return names;
}

} // namespace chainlook
