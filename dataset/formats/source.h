#pragma once

#include "dataset/files/files.h"
#include "dataset/geometry/mark.h"
#include "dataset/geometry/split.h"

#include <set>

namespace chainlook {

constexpr std::string_view cocoFileName = "_annotations.coco.json";
constexpr size_t maxMarksPerPhoto = 20'000;

/// A box as a label file gives it.
struct SourceBox {
    Mark mark;
    std::string kind;
    int chain = -1; ///< Only our own COCO files keep chains.
    int order = 0;
};

/// A photo as a source gives it, before anything has looked at its pixels.
struct SourcePhoto {
    fs::path file;
    std::string embedded; ///< The photo's bytes, where the label file holds them and `file` only names them.
    fs::path labelFile;   ///< Empty for an unlabelled photo. With one and no boxes, the photo holds nothing to count.
    std::string format;
    double width = 0; ///< As declared, or 0.
    double height = 0;
    bool fractions = false; ///< Whether boxes are in shares of the photo's sides, and not in pixels.
    std::optional<Split> split;
    std::vector<SourceBox> boxes;
};

/// All that was found in a folder or label file.
struct Source {
    std::vector<SourcePhoto> photos;
    std::vector<std::string> problems; ///< What was left out, and why.
    std::set<std::string> notes;       ///< What was taken, but not quite as it stood.
};

/// The stored chains if every box has one, else the boxes linked anew.
Chains chainsOf(std::vector<SourceBox> boxes);

/// The names of the classes that have boxes. Letter case and spaces at the ends make no other class.
std::vector<std::string> kindsIn(const Source& source);
bool sameKind(std::string_view a, std::string_view b);

} // namespace chainlook
