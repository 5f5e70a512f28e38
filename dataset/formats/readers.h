#pragma once

#include "dataset/formats/parsing.h"
#include "dataset/formats/source_tree.h"

#include <pugixml.hpp>

/// One reader a format. Each adds the photos whose labels it could read whole, and a problem for each of the others.
namespace chainlook {

void readCoco(const Json& json, const fs::path& file, SourceTree& tree);
void readLabelMe(const Json& json, const fs::path& file, SourceTree& tree);
void readOdvg(const fs::path& file, SourceTree& tree);
void readCvat(pugi::xml_node root, const fs::path& file, SourceTree& tree);
void readVoc(pugi::xml_node root, const fs::path& file, SourceTree& tree);
/// After every VOC file: settles where their coordinates start, and reads their lists of splits.
void finishVoc(SourceTree& tree);
/// Reads the text files that belong to photos of the tree.
void readYolo(SourceTree& tree);

} // namespace chainlook
