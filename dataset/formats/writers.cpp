#include "dataset/formats/writers.h"

#include <algorithm>

namespace chainlook {

std::span<const Format> formats() {
    static constexpr auto all = std::to_array<Format>({{"coco", "COCO", "", writeCoco},
                                                       {"yolo", "YOLO", "images", writeYolo, writeYoloIndex},
                                                       {"voc", "Pascal VOC", "JPEGImages", writeVoc},
                                                       {"labelme", "LabelMe", "", writeLabelMe},
                                                       {"cvat", "CVAT XML", "images", writeCvat},
                                                       {"odvg", "ODVG", "", writeOdvg},
                                                       {"csv", "CSV", "", nullptr, writeCsv}});
    return all;
}

const Format& formatNamed(std::string_view name) {
    const auto found = std::ranges::find(formats(), name, &Format::name);
    if (found == formats().end()) {
        throw std::invalid_argument("There is no format named " + std::string(name));
    }
    return *found;
}

fs::path labelName(const LabelledPhoto& photo, const std::string& extension) {
    return fs::path(photo.name).replace_extension(extension);
}

} // namespace chainlook
