#include "app/commands.h"
#include "app/terminal.h"
#include "dataset/curation/importer.h"

namespace chainlook {

bool printInfo(const InfoArguments& arguments) {
    const Project project = Project::open(arguments.project);
    const std::vector<PhotoRecord> photos = project.photos(Collection::Dataset);
    int64_t marks = 0;
    for (const PhotoRecord& photo : photos) {
        marks += photo.status >= Status::Edited ? photo.marks : 0;
    }
    Table info{{"caption", captionOf(project)}, {"photos", photos.size()}, {"marks", marks}};
    for (const Status status : {Status::Unlabelled, Status::Proposed, Status::Edited, Status::Approved}) {
        info[nameOf(status)] = std::ranges::count(photos, status, &PhotoRecord::status);
    }
    for (const Split split : assignedSplits) {
        info["splits"][nameOf(split)] = std::ranges::count(photos, split, &PhotoRecord::split);
    }
    info["unsplit"] = std::ranges::count(photos, Split::None, &PhotoRecord::split);
    info["clinical"] = project.photos(Collection::Clinical).size();
    printTable(info, arguments.json);
    return true;
}

} // namespace chainlook
