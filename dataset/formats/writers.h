#pragma once

#include "dataset/files/files.h"
#include "dataset/geometry/mark.h"
#include "dataset/geometry/split.h"

#include <span>

namespace chainlook {

constexpr std::string_view defaultCaption = "circular scissor handle";

/// A photo with its marks, on its way out.
struct LabelledPhoto {
    std::string name; ///< No two have the same stem.
    int width = 0;
    int height = 0;
    Chains chains;
    Split split = Split::None;
};

/// Photos of one split, or of all where a format keeps one file for them.
struct Labelling {
    fs::path folder;
    std::vector<LabelledPhoto> photos;
    std::string caption;
};

/// How a dataset is laid out in one format: a folder a split, and perhaps a file beside them.
struct Format {
    std::string_view name;
    std::string_view title;
    std::string_view photoFolder; ///< Within a split's folder.
    void (*writeSplit)(const Labelling&);
    void (*writeWhole)(const Labelling&);
};

std::span<const Format> formats();
const Format& formatNamed(std::string_view name);

/// Beside the standard keys, each annotation has `chain` and `order`, and `ring` where that is known.
void writeCoco(const Labelling& split);
void writeCsv(const Labelling& whole);
void writeCvat(const Labelling& split);
void writeLabelMe(const Labelling& split);
void writeOdvg(const Labelling& split);
void writeVoc(const Labelling& split);
void writeYolo(const Labelling& split);
void writeYoloIndex(const Labelling& whole);

/// The name of a photo's own label file.
fs::path labelName(const LabelledPhoto& photo, const std::string& extension);

} // namespace chainlook
