#include "training/engine/examples.h"

#include "dataset/formats/coco_reader.h"
#include "dataset/formats/coco_writer.h"
#include "dataset/photos/photo_list.h"

namespace chainlook {

Examples readExamples(const fs::path& folder) {
    Examples examples;
    for (const SourcePhoto& photo : readCoco(folder / cocoFileName)) {
        examples.push_back({folder / photo.name, chainsOf(photo.boxes)});
    }
    return examples;
}

Examples readNegatives(const fs::path& folder) {
    Examples examples;
    for (const fs::path& file : listPhotos(folder)) {
        examples.push_back({.file = file});
    }
    return examples;
}

} // namespace chainlook
