#include "dataset/formats/readers.h"
#include "dataset/formats/writers.h"

#include <openssl/evp.h>

namespace chainlook {
namespace {

std::string fromBase64(const std::string& text) {
    std::string bytes(text.size(), '\0');
    const int size =
        EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                        reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
    if (size < 3) {
        throw std::runtime_error("\"imageData\" is not base64");
    }
    bytes.resize(size - (text.ends_with("==") ? 2 : static_cast<int>(text.ends_with('='))));
    return bytes;
}

Mark markOf(const Json& shape) {
    const std::vector<double> p = numbersIn(listAt(shape, "points"));
    if (optionalMember(shape, "shape_type") != "circle" || p.size() != 4) {
        return boundsOf(p);
    }
    const double radius = distance({p[0], p[1]}, {p[2], p[3]});
    return boundsOf({p[0] - radius, p[1] - radius, p[0] + radius, p[1] + radius});
}

} // namespace

void readLabelMe(const Json& json, const fs::path& file, SourceTree& tree) {
    SourcePhoto photo{
        .labelFile = file, .width = declaredSide(json, "imageWidth"), .height = declaredSide(json, "imageHeight")};
    const std::string name = toKey(optionalMember(json, "imagePath"));
    if (const Json& embedded = optionalMember(json, "imageData");
        embedded.is_string() && !tree.findPhoto(name, file) && !tree.findPhoto(file.stem(), file)) {
        photo.embedded = fromBase64(toKey(embedded));
        photo.file = fs::path(file).replace_extension(fs::path(name).extension());
    } else {
        photo.file = tree.photoOfOwnLabels(name, file);
    }
    for (const Json& shape : listAt(json, "shapes")) {
        photo.boxes.push_back({markOf(shape), toKey(member(shape, "label"))});
    }
    tree.add("LabelMe", std::move(photo));
}

void writeLabelMe(const Labelling& split) {
    for (const LabelledPhoto& photo : split.photos) {
        Json shapes = Json::array();
        for (const Mark& mark : flatten(photo.chains)) {
            const auto [left, top, right, bottom] = cornersOf(mark);
            shapes.push_back({{"label", split.caption},
                              {"points", {{left, top}, {right, bottom}}},
                              {"group_id", nullptr},
                              {"description", ""},
                              {"shape_type", "rectangle"},
                              {"flags", Json::object()}});
        }
        writeFile(split.folder / labelName(photo, ".json"),
                  jsonLine({{"version", "5.5.0"},
                            {"flags", Json::object()},
                            {"shapes", std::move(shapes)},
                            {"imagePath", photo.name},
                            {"imageData", nullptr},
                            {"imageHeight", photo.height},
                            {"imageWidth", photo.width}}),
                  false);
    }
}

} // namespace chainlook
