#include "dataset/formats/coco_writer.h"

#include "dataset/geometry/mark_json.h"

namespace chainlook {

void writeCoco(const fs::path& folder, const std::vector<LabelledPhoto>& photos, std::string_view caption) {
    Json images = Json::array();
    Json annotations = Json::array();
    // Ids start at 1, because pycocotools takes 0 for "unmatched".
    for (const LabelledPhoto& photo : photos) {
        images.push_back(
            {{"id", images.size() + 1}, {"file_name", photo.name}, {"width", photo.width}, {"height", photo.height}});
        for (size_t chain = 0; chain < photo.chains.size(); ++chain) {
            for (size_t order = 0; order < photo.chains[chain].size(); ++order) {
                const Mark& mark = photo.chains[chain][order];
                Json annotation{{"id", annotations.size() + 1},
                                {"image_id", images.size()},
                                {"category_id", 1},
                                {"bbox", {mark.centre.x - mark.w / 2, mark.centre.y - mark.h / 2, mark.w, mark.h}},
                                {"area", mark.w * mark.h},
                                {"iscrowd", 0},
                                {"segmentation", Json::array()},
                                {"chain", chain},
                                {"order", order}};
                if (mark.ring) {
                    annotation["ring"] = *mark.ring;
                }
                annotations.push_back(std::move(annotation));
            }
        }
    }
    const Json category{{"id", 1}, {"name", caption}, {"supercategory", "none"}};
    writeFile(folder / cocoFileName, jsonLine({{"info", {{"description", "Written by Chainlook"}}},
                                               {"licenses", Json::array()},
                                               {"categories", Json::array({category})},
                                               {"images", std::move(images)},
                                               {"annotations", std::move(annotations)}}));
}

} // namespace chainlook
