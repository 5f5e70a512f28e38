#pragma once

#include "dataset/curation/progress.h"
#include "dataset/store/photo_shelf.h"

namespace chainlook {

/// Two photos that must not be in different splits, by their indices in the list that was searched.
struct Relation {
    enum class Kind : uint8_t { Identical, Copy, Sibling };

    int first = 0;
    int second = 0;
    Kind kind = Kind::Copy;

    friend auto operator<=>(const Relation&, const Relation&) = default;
};

/// The two photos with their splits, and how they are related, with `separator` between the three.
std::string describeLeak(const PhotoRecord& first, const PhotoRecord& second, Relation::Kind kind,
                         std::string_view separator);

/// Finds identical files, altered copies and Roboflow siblings. Each pair is listed once.
std::vector<Relation> findRelatives(const std::vector<PhotoRecord>& photos, const PhotoShelf& shelf,
                                    const Progress& progress = {});

/// The relations that join two different splits.
std::vector<Relation> leaksAmong(const std::vector<PhotoRecord>& photos, const std::vector<Relation>& relations);

} // namespace chainlook
