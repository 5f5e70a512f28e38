#include "dataset/curation/relatives.h"

#include "dataset/photos/likeness.h"

#include <format>
#include <map>

namespace chainlook {
namespace {

/// Each photo is compared closely with this many of the earlier ones that resemble it most.
constexpr size_t closeComparisons = 10;
constexpr float leastResemblance = 0.45F;

/// Roboflow names each augmented version NAME.rf.HASH.jpg. Other names have no family.
std::string roboflowFamily(const PhotoRecord& photo) {
    const size_t end = photo.file.name.find(".rf.");
    return end == std::string::npos ? "" : photo.file.name.substr(0, end);
}

/// Ties each photo to the first of its family in every split, which shows every leak without listing every pair.
void relateFamilies(const std::vector<PhotoRecord>& photos, std::string (*familyOf)(const PhotoRecord&),
                    Relation::Kind kind, std::vector<Relation>& relations) {
    std::map<std::string, std::map<Split, int>> firsts;
    for (int i = 0; i < std::ssize(photos); ++i) {
        const std::string family = familyOf(photos[i]);
        if (family.empty()) {
            continue;
        }
        for (const auto& [split, first] : firsts[family]) {
            relations.push_back({first, i, kind});
        }
        firsts[family].emplace(photos[i].split, i);
    }
}

std::vector<Relation> earlierCopies(const std::vector<Likeness>& looks, int own) {
    std::vector<std::pair<Likeness::Resemblance, int>> candidates;
    for (int other = 0; other < own; ++other) {
        if (const Likeness::Resemblance guess = looks[own].resemblance(looks[other]); guess.score > leastResemblance) {
            candidates.emplace_back(guess, other);
        }
    }
    const auto end = candidates.begin() + static_cast<int64_t>(std::min(candidates.size(), closeComparisons));
    std::ranges::partial_sort(candidates, end, std::greater{},
                              [](const auto& candidate) { return candidate.first.score; });
    std::vector<Relation> copies;
    for (auto candidate = candidates.begin(); candidate != end; ++candidate) {
        if (looks[own].isCopyOf(looks[candidate->second], candidate->first.pose)) {
            copies.push_back({candidate->second, own, Relation::Kind::Copy});
        }
    }
    return copies;
}

} // namespace

std::string describeLeak(const PhotoRecord& first, const PhotoRecord& second, Relation::Kind kind,
                         std::string_view separator) {
    constexpr std::array reasons{"the same file", "copies of one photo", "named by Roboflow as versions of one photo"};
    return std::format("{1}: {2}{0}{3}: {4}{0}{5}", separator, nameOf(first.split), first.file.name,
                       nameOf(second.split), second.file.name, reasons.at(static_cast<size_t>(kind)));
}

std::vector<Relation> findRelatives(const std::vector<PhotoRecord>& photos, const PhotoShelf& shelf,
                                    const Progress& progress) {
    const auto half = [&](size_t start) {
        return [&, start](size_t done, size_t total) { return !progress || progress(start + done, 2 * total); };
    };
    std::vector<Likeness> looks(photos.size());
    inParallel(photos.size(), half(0), [&](size_t i) { looks[i] = Likeness(shelf.thumbnail(photos[i].file)); });
    std::vector<std::vector<Relation>> copies(photos.size());
    inParallel(photos.size(), half(photos.size()),
               [&](size_t i) { copies[i] = earlierCopies(looks, static_cast<int>(i)); });

    std::vector<Relation> relations;
    for (const std::vector<Relation>& some : copies) {
        relations.insert(relations.end(), some.begin(), some.end());
    }
    relateFamilies(
        photos, [](const PhotoRecord& photo) { return photo.file.hash; }, Relation::Kind::Identical, relations);
    relateFamilies(photos, roboflowFamily, Relation::Kind::Sibling, relations);
    // The surest reason comes first, and stays.
    std::ranges::sort(relations);
    const auto repeats = std::ranges::unique(
        relations, {}, [](const Relation& relation) { return std::pair(relation.first, relation.second); });
    relations.erase(repeats.begin(), repeats.end());
    return relations;
}

std::vector<Relation> leaksAmong(const std::vector<PhotoRecord>& photos, const std::vector<Relation>& relations) {
    std::vector<Relation> leaks = relations;
    std::erase_if(leaks, [&](const Relation& relation) {
        const Split first = photos[relation.first].split;
        const Split second = photos[relation.second].split;
        return first == second || first == Split::None || second == Split::None;
    });
    return leaks;
}

} // namespace chainlook
