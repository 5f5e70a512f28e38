#include "app/commands.h"
#include "dataset/curation/importer.h"
#include "dataset/geometry/mark_json.h"

#include <format>
#include <iostream>

namespace chainlook {

bool printInfo(const InfoArguments& arguments) {
    const Project project = Project::open(arguments.project);
    const std::vector<PhotoRecord> photos = project.photos(Collection::Dataset);
    int64_t marks = 0;
    for (const PhotoRecord& photo : photos) {
        marks += photo.status >= Status::Edited ? photo.marks : 0;
    }
    nlohmann::ordered_json info{{"caption", captionOf(project)}, {"photos", photos.size()}, {"marks", marks}};
    for (const Status status : {Status::Unlabelled, Status::Proposed, Status::Edited, Status::Approved}) {
        info[nameOf(status)] = std::ranges::count(photos, status, &PhotoRecord::status);
    }
    for (const Split split : assignedSplits) {
        info["splits"][nameOf(split)] = std::ranges::count(photos, split, &PhotoRecord::split);
    }
    info["unsplit"] = std::ranges::count(photos, Split::None, &PhotoRecord::split);
    info["clinical"] = project.photos(Collection::Clinical).size();
    if (arguments.json) {
        std::cout << jsonLine(info);
        return true;
    }
    const nlohmann::ordered_json lines = info.flatten();
    for (const auto& [key, value] : lines.items()) {
        std::cout << std::format("{:<12}{}\n", key.substr(key.rfind('/') + 1),
                                 value.is_string() ? value.get<std::string>() : value.dump());
    }
    return true;
}

} // namespace chainlook
