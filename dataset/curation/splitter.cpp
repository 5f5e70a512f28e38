#include "dataset/curation/splitter.h"

#include "dataset/geometry/disjoint_sets.h"
#include "dataset/geometry/random.h"

namespace chainlook {
namespace {

using Family = std::vector<int>;

std::vector<Family> familiesOf(size_t photos, const std::vector<Relation>& relations) {
    DisjointSets sets(photos);
    for (const Relation& relation : relations) {
        sets.join(relation.first, relation.second);
    }
    return sets.sets();
}

/// Families in the order in which they are dealt: the huge first, while others can still even them out, and then by
/// their counts, shuffled among near equals.
std::vector<Family> dealingOrder(const std::vector<PhotoRecord>& photos, std::vector<Family> families, Random& random) {
    constexpr size_t nearEquals = 7;
    const auto shuffle = [&](size_t from, size_t to) {
        for (size_t i = from; i + 1 < to; ++i) {
            std::swap(families[i], families[i + random.next() % (to - i)]);
        }
    };
    shuffle(0, families.size());
    std::ranges::stable_sort(families, {}, [&](const Family& family) {
        const PhotoRecord& photo = photos[family.front()];
        return photo.status == Status::Approved ? photo.marks : -1;
    });
    for (size_t from = 0; from < families.size(); from += nearEquals) {
        shuffle(from, std::min(from + nearEquals, families.size()));
    }
    std::ranges::stable_sort(families, std::greater{}, [&](const Family& family) {
        return 20 * family.size() > photos.size() ? family.size() : 1;
    });
    return families;
}

} // namespace

bool areValid(const Ratios& ratios) {
    return std::ranges::all_of(ratios, [](double ratio) { return ratio >= 0 && ratio < 1e9; }) &&
           std::ranges::max(ratios) > 0;
}

std::vector<Split> assignSplits(const std::vector<PhotoRecord>& photos, const std::vector<Relation>& relations,
                                const Ratios& ratios, uint64_t seed) {
    const double sum = ratios[0] + ratios[1] + ratios[2];
    if (!areValid(ratios)) {
        throw std::invalid_argument("No ratio may be negative, and one must be above 0.");
    }
    Random random(seed);
    std::vector<Split> splits(photos.size());
    Ratios owed{};
    for (const Family& family : dealingOrder(photos, familiesOf(photos.size(), relations), random)) {
        const auto size = static_cast<double>(family.size());
        size_t neediest = std::ranges::max_element(ratios) - ratios.begin();
        for (size_t s = 0; s < owed.size(); ++s) {
            owed.at(s) += size * ratios.at(s) / sum;
        }
        for (size_t s = 0; s < owed.size(); ++s) {
            neediest = ratios.at(s) > 0 && owed.at(s) > owed.at(neediest) ? s : neediest;
        }
        owed.at(neediest) -= size;
        for (const int photo : family) {
            splits[photo] = assignedSplits.at(neediest);
        }
    }
    return splits;
}

std::vector<Split> mendLeaks(const std::vector<PhotoRecord>& photos, const std::vector<Relation>& relations) {
    std::vector<Split> splits(photos.size());
    for (const Family& family : familiesOf(photos.size(), relations)) {
        Split earliest = Split::Test;
        for (const int photo : family) {
            earliest = photos[photo].split == Split::None ? earliest : std::min(earliest, photos[photo].split);
        }
        for (const int photo : family) {
            splits[photo] = photos[photo].split == Split::None ? Split::None : earliest;
        }
    }
    return splits;
}

} // namespace chainlook
