#include "dataset/formats/readers.h"
#include "dataset/formats/writers.h"
#include "dataset/formats/xml.h"

#include <format>

namespace chainlook {
namespace {

constexpr std::array cornerNames{"xmin", "ymin", "xmax", "ymax"};

/// By the lower-case stem of the photo, and by the folder that holds the list's ImageSets: several may use one stem.
std::map<std::string, std::map<fs::path, Split>> readImageSets(SourceTree& tree) {
    std::map<std::string, std::map<fs::path, Split>> splits;
    for (const fs::path& file : tree.files()) {
        const std::optional<Split> split = splitNamed(file.stem().string());
        if (!split || lowerCase(file.parent_path().filename()) != "main") {
            continue;
        }
        tree.guarded(file, "", [&] {
            for (const std::string& line : readLines(file)) {
                splits[lowerCase(line)][file.parent_path().parent_path().parent_path()] = *split;
            }
        });
    }
    return splits;
}

} // namespace

void readVoc(pugi::xml_node root, const fs::path& file, SourceTree& tree) {
    const pugi::xml_node size = root.child("size");
    SourcePhoto photo{.file = tree.photoOfOwnLabels(root.child_value("filename"), file),
                      .labelFile = file,
                      .width = declaredSide(size.child_value("width")),
                      .height = declaredSide(size.child_value("height"))};
    for (const pugi::xml_node object : root.children("object")) {
        std::vector<double> corners;
        for (const char* name : cornerNames) {
            if (object.child("bndbox").child(name).empty()) {
                throw std::runtime_error(std::format("an object has no {}", name));
            }
            corners.push_back(toNumber(std::string_view(object.child("bndbox").child_value(name))));
        }
        photo.boxes.push_back({boundsOf(corners), object.child_value("name")});
    }
    tree.add("Pascal VOC", std::move(photo));
}

void finishVoc(SourceTree& tree) {
    std::vector<SourcePhoto*> photos;
    bool holdsZero = false;
    for (SourcePhoto& photo : tree.source().photos) {
        if (photo.format != "Pascal VOC") {
            continue;
        }
        photos.push_back(&photo);
        for (const SourceBox& box : photo.boxes) {
            holdsZero = holdsZero || std::abs(cornersOf(box.mark)[0]) < 1e-9 || std::abs(cornersOf(box.mark)[1]) < 1e-9;
        }
    }
    if (photos.empty()) {
        return;
    }
    // The specification numbers pixels from 1 and includes the last, so a 0 shows that these files do not follow it.
    if (holdsZero) {
        tree.source().notes.insert("A VOC box starts at 0, so all were read as numbering pixels from 0.");
    }
    const double shift = holdsZero ? 0 : 1;
    const auto splits = readImageSets(tree);
    for (SourcePhoto* photo : photos) {
        for (SourceBox& box : photo->boxes) {
            box.mark = {.centre = box.mark.centre - Point{shift, shift} * 0.5,
                        .w = box.mark.w + shift,
                        .h = box.mark.h + shift};
        }
        if (const auto listed = splits.find(lowerCase(photo->labelFile.stem())); listed != splits.end()) {
            const auto own = listed->second.find(photo->labelFile.parent_path().parent_path());
            photo->split = (own != listed->second.end() ? own : listed->second.begin())->second;
        }
    }
}

void writeVoc(const Labelling& split) {
    std::string stems;
    for (const LabelledPhoto& photo : split.photos) {
        pugi::xml_document document;
        pugi::xml_node root = document.append_child("annotation");
        root.append_child("filename").text() = photo.name.c_str();
        pugi::xml_node size = root.append_child("size");
        size.append_child("width").text() = photo.width;
        size.append_child("height").text() = photo.height;
        size.append_child("depth").text() = 3;
        for (const Mark& mark : flatten(photo.chains)) {
            pugi::xml_node object = root.append_child("object");
            object.append_child("name").text() = split.caption.c_str();
            object.append_child("pose").text() = "Unspecified";
            object.append_child("truncated").text() = 0;
            object.append_child("difficult").text() = 0;
            pugi::xml_node box = object.append_child("bndbox");
            for (size_t i = 0; i < cornerNames.size(); ++i) {
                const double value = std::round(1000 * (cornersOf(mark).at(i) + (i < 2 ? 1 : 0))) / 1000;
                // A box that starts a pixel outside the photo must not make the set look numbered from 0.
                box.append_child(cornerNames.at(i)).text() = std::format("{}", value == 0 ? 0.001 : value).c_str();
            }
        }
        writeXml(split.folder / "Annotations" / labelName(photo, ".xml"), document);
        stems += labelName(photo, "").string() + '\n';
    }
    writeFile(split.folder / "ImageSets/Main" / (split.folder.filename().string() + ".txt"), stems);
}

} // namespace chainlook
