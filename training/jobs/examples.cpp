#include "training/jobs/examples.h"

#include "dataset/formats/read_source.h"
#include "dataset/geometry/mark_json.h"
#include "dataset/photos/photo_list.h"

namespace chainlook {

Examples readExamples(const fs::path& path) {
    Examples examples;
    if (path.extension() == ".json") {
        for (const Json& entry : Json::parse(readFile(path))) {
            examples.push_back({path.parent_path() / entry.at("file").get<std::string>(), entry.at("width"),
                                entry.at("height"), entry.at("chains").get<Chains>()});
        }
        return examples;
    }
    const Source source = readSource(path / cocoFileName);
    if (!source.problems.empty()) {
        throw std::runtime_error(source.problems.front());
    }
    for (const SourcePhoto& photo : source.photos) {
        examples.push_back(
            {photo.file, static_cast<int>(photo.width), static_cast<int>(photo.height), chainsOf(photo.boxes)});
    }
    return examples;
}

void writeExamples(const fs::path& list, const Examples& examples) {
    const fs::path folder = fs::weakly_canonical(fs::absolute(list)).parent_path();
    Json entries = Json::array();
    for (const Example& example : examples) {
        entries.push_back({{"file", fs::weakly_canonical(example.file).lexically_relative(folder).string()},
                           {"width", example.width},
                           {"height", example.height},
                           {"chains", example.chains}});
    }
    writeFile(list, jsonLine(entries));
}

Examples readNegatives(const fs::path& folder) {
    Examples examples;
    for (const fs::path& file : listPhotos(folder)) {
        examples.push_back({.file = file});
    }
    return examples;
}

} // namespace chainlook
