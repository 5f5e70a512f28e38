#include "dataset/formats/readers.h"
#include "dataset/formats/writers.h"

#include <format>

namespace chainlook {
namespace {

Mark markOf(const Json& annotation) {
    if (optionalMember(annotation, "bbox").empty() && !optionalMember(annotation, "segmentation").empty()) {
        return boundsOf(numbersIn(listAt(annotation, "segmentation")));
    }
    const std::vector<double> box = numbersIn(listAt(annotation, "bbox"));
    if (box.size() != 4) {
        throw std::runtime_error("\"bbox\" does not hold four numbers");
    }
    Mark mark = boundsOf({box[0], box[1], box[0] + box[2], box[1] + box[3]});
    if (const Json& ring = optionalMember(annotation, "ring"); ring.is_object()) {
        mark.ring = Ring{.angle = toNumber(member(ring, "angle")),
                         .width = std::clamp(toNumber(member(ring, "width")), 0.1, 1e4)};
        if (ring.contains("reach")) {
            mark.ring->reach = boundsOf(numbersIn(listAt(ring, "reach"))).centre;
        }
    }
    return mark;
}

/// -1 where there is none.
int positionAt(const Json& annotation, const char* key) {
    const Json& value = optionalMember(annotation, key);
    return value.is_null() ? -1 : static_cast<int>(std::clamp(toNumber(value), -1.0, 1e9));
}

bool isCrowd(const Json& annotation) {
    const auto flag = annotation.find("iscrowd");
    return flag != annotation.end() && (*flag == true || *flag == 1 || *flag == "1");
}

/// CountGD stores each object as a dot of area 4, and appends three exemplar boxes that are not further objects.
bool dropExemplars(std::vector<SourceBox>& boxes) {
    const auto isDot = [](const SourceBox& box) { return std::abs(box.mark.w * box.mark.h - 4) < 1e-6; };
    if (boxes.size() < 6 || !std::all_of(boxes.begin(), boxes.end() - 3, isDot) ||
        std::any_of(boxes.end() - 3, boxes.end(), isDot)) {
        return false;
    }
    boxes.resize(boxes.size() - 3);
    return true;
}

std::string placeOf(const char* what, const Json& entry) {
    const auto id = entry.find("id");
    return id != entry.end() && id->is_primitive() ? std::format("{} {}", what, id->dump())
                                                   : std::format("an {}", what);
}

} // namespace

void readCoco(const Json& json, const fs::path& file, SourceTree& tree) {
    std::map<std::string, std::string> kinds;
    if (json.contains("categories")) {
        for (const Json& category : listAt(json, "categories")) {
            kinds[toKey(member(category, "id"))] = toKey(member(category, "name"));
        }
    }
    std::vector<std::optional<SourcePhoto>> photos; // Empty where the photo or one of its annotations is at fault.
    std::map<std::string, size_t> byId;
    for (const Json& image : listAt(json, "images")) {
        if (!byId.emplace(toKey(member(image, "id")), photos.size()).second) {
            throw std::runtime_error(placeOf("image", image) + " is listed twice");
        }
        photos.emplace_back();
        tree.guarded(file, placeOf("image", image), [&] {
            photos.back() = {.file = tree.photoOf(toKey(member(image, "file_name")), file),
                             .labelFile = file,
                             .width = declaredSide(image, "width"),
                             .height = declaredSide(image, "height")};
        });
    }
    for (const Json& annotation : listAt(json, "annotations")) {
        tree.guarded(file, placeOf("annotation", annotation), [&] {
            const auto owner = byId.find(toKey(member(annotation, "image_id")));
            if (owner == byId.end()) {
                throw std::runtime_error("its image is not listed");
            }
            std::optional<SourcePhoto> photo = std::exchange(photos[owner->second], std::nullopt);
            if (!photo) {
                return;
            }
            const std::string category = toKey(optionalMember(annotation, "category_id"));
            if (isCrowd(annotation)) {
                tree.source().notes.insert("Crowd annotations stand for groups, and were left out.");
            } else {
                photo->boxes.push_back({markOf(annotation), kinds.try_emplace(category, category).first->second,
                                        positionAt(annotation, "chain"), positionAt(annotation, "order")});
            }
            photos[owner->second] = std::move(photo);
        });
    }
    for (std::optional<SourcePhoto>& photo : photos) {
        if (!photo) {
            continue;
        }
        if (dropExemplars(photo->boxes)) {
            tree.source().notes.insert("The three exemplar boxes after each photo's dots were left out.");
        }
        tree.add("COCO", std::move(*photo));
    }
}

void writeCoco(const Labelling& split) {
    Json images = Json::array();
    Json annotations = Json::array();
    // Ids start at 1, because pycocotools takes 0 for "unmatched".
    for (const LabelledPhoto& photo : split.photos) {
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
    Json file{{"info", {{"description", "Written by Chainlook"}}},
              {"licenses", Json::array()},
              {"categories", Json::array({{{"id", 1}, {"name", split.caption}, {"supercategory", "none"}}})}};
    file["images"] = std::move(images);
    file["annotations"] = std::move(annotations);
    writeFile(split.folder / cocoFileName, jsonLine(file));
}

} // namespace chainlook
