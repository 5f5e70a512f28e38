#include "training/engine/examples.h"

#include "dataset/formats/read_source.h"
#include "dataset/photos/photo_list.h"

namespace chainlook {

Examples readExamples(const fs::path& folder) {
    Examples examples;
    const Source source = readSource(folder / cocoFileName);
    if (!source.problems.empty()) {
        throw std::runtime_error(source.problems.front());
    }
    for (const SourcePhoto& photo : source.photos) {
        examples.push_back({photo.file, chainsOf(photo.boxes)});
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
