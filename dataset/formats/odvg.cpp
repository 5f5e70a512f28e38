#include "dataset/formats/readers.h"
#include "dataset/formats/writers.h"

#include <format>

namespace chainlook {
namespace {

void addBoxes(const Json& entry, const std::string& kind, SourcePhoto& photo) {
    // A region may hold a list of boxes.
    const std::vector<double> corners = numbersIn(listAt(entry, "bbox"));
    if (corners.empty() || corners.size() % 4 != 0) {
        throw std::runtime_error("\"bbox\" does not hold four numbers");
    }
    for (auto first = corners.begin(); first != corners.end(); first += 4) {
        photo.boxes.push_back({boundsOf({first, first + 4}), kind});
    }
}

} // namespace

void readOdvg(const fs::path& file, SourceTree& tree) {
    int number = 0;
    for (const std::string& line : readLines(file)) {
        ++number;
        if (line.empty()) {
            continue;
        }
        tree.guarded(file, std::format("line {}", number), [&] {
            const Json json = parseJson(line);
            SourcePhoto photo{.file = tree.photoOf(toKey(member(json, "filename")), file),
                              .labelFile = file,
                              .width = declaredSide(json, "width"),
                              .height = declaredSide(json, "height")};
            if (json.contains("detection") || !json.contains("grounding")) {
                for (const Json& instance : listAt(member(json, "detection"), "instances")) {
                    addBoxes(instance,
                             toKey(member(instance,
                                          toKey(optionalMember(instance, "category")).empty() ? "label" : "category")),
                             photo);
                }
            } else {
                for (const Json& region : listAt(json.at("grounding"), "regions")) {
                    addBoxes(region, toKey(member(region, "phrase")), photo);
                }
            }
            tree.add("ODVG", std::move(photo));
        });
    }
}

void writeOdvg(const Labelling& split) {
    constexpr size_t exemplarCount = 3;
    std::string lines;
    for (const LabelledPhoto& photo : split.photos) {
        const Marks marks = flatten(photo.chains);
        Json instances = Json::array();
        for (const Mark& mark : marks) {
            instances.push_back({{"bbox", cornersOf(mark)}, {"label", 0}, {"category", split.caption}});
        }
        Json exemplars = Json::array();
        for (size_t i = 0; i < exemplarCount && !marks.empty(); ++i) {
            exemplars.push_back(cornersOf(marks[(2 * i + 1) * marks.size() / (2 * exemplarCount)]));
        }
        lines += jsonLine({{"filename", photo.name},
                           {"height", photo.height},
                           {"width", photo.width},
                           {"detection", {{"instances", std::move(instances)}}},
                           {"exemplars", std::move(exemplars)}});
    }
    writeFile(split.folder / "annotations.odvg.jsonl", lines);
    writeFile(split.folder / "label_map.json", jsonLine({{"0", split.caption}}));
}

} // namespace chainlook
