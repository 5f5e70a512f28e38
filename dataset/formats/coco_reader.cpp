#include "dataset/formats/coco_reader.h"

#include "dataset/geometry/mark_json.h"

namespace chainlook {

std::vector<SourcePhoto> readCoco(const fs::path& file) try {
    const Json json = Json::parse(readFile(file));
    std::vector<SourcePhoto> photos;
    std::map<Json, size_t> byId;
    for (const Json& image : json.at("images")) {
        byId[image.at("id")] = photos.size();
        photos.push_back({.name = image.at("file_name")});
    }
    for (const Json& annotation : json.at("annotations")) {
        const auto [x, y, w, h] = annotation.at("bbox").get<std::array<double, 4>>();
        SourceBox box{{.centre = {x + w / 2, y + h / 2}, .w = w, .h = h},
                      annotation.value("chain", -1),
                      annotation.value("order", 0)};
        if (annotation.contains("ring")) {
            box.mark.ring = annotation.at("ring").get<Ring>();
        }
        photos[byId.at(annotation.at("image_id"))].boxes.push_back(box);
    }
    return photos;
} catch (const Json::exception& error) {
    throw FileError(file, error.what());
}

} // namespace chainlook
