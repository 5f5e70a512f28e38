#pragma once

#include "dataset/geometry/doubt.h"
#include "dataset/geometry/split.h"

#include <string>

namespace chainlook {

using PhotoId = int64_t;

/// Projects store these numbers.
enum class Status : uint8_t { Unlabelled = 0, Proposed = 1, Edited = 2, Approved = 3 };

constexpr std::string_view nameOf(Status status) {
    return std::to_array<std::string_view>({"unlabelled", "proposed", "edited", "approved"})
        .at(static_cast<size_t>(status));
}

/// A clinical photo was dropped in Count. It is no part of the dataset, even where that holds the same file.
enum class Collection : uint8_t { Dataset = 0, Clinical = 1 };

/// A photo's copy in a project.
struct PhotoFile {
    std::string hash;
    std::string extension;
    std::string name; ///< What the file was called.
    int width = 0;    ///< Upright.
    int height = 0;
};

struct PhotoRecord {
    PhotoId id = 0;
    PhotoFile file;
    std::string added; ///< UTC, ISO 8601.
    Split split = Split::None;
    Status status = Status::Unlabelled;
    bool removed = false;
    int marks = 0;
    int doubts = 0; ///< Doubts and warnings of the latest proposal.

    static constexpr int noOwnCount = -1;
    static constexpr int ownCountAwaited = -2;
    int ownCount = noOwnCount; ///< What a person counted before seeing the model's count.

    [[nodiscard]] bool isCounted() const { return status != Status::Unlabelled && ownCount != ownCountAwaited; }
};

/// A person's marks, and whether they stand by them.
struct Labels {
    Chains chains;
    bool approved = false;

    friend bool operator==(const Labels&, const Labels&) = default;
};

/// One step of a photo's history.
struct VersionRecord {
    int64_t id = 0;
    std::string made;
    std::string author;
    std::string action;
    int marks = 0;
};

} // namespace chainlook
