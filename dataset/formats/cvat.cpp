#include "dataset/formats/readers.h"
#include "dataset/formats/writers.h"
#include "dataset/formats/xml.h"

#include <format>
#include <numbers>

namespace chainlook {
namespace {

double numberAt(pugi::xml_node node, const char* name) {
    if (node.attribute(name).empty()) {
        throw std::runtime_error(std::format("a {} has no {}", node.name(), name));
    }
    return toNumber(std::string_view(node.attribute(name).value()));
}

Mark turnedBox(pugi::xml_node shape, Mark box) {
    const Point turn =
        heading(shape.attribute("rotation").empty() ? 0 : numberAt(shape, "rotation") * std::numbers::pi / 180);
    return {.centre = box.centre,
            .w = std::abs(turn.x) * box.w + std::abs(turn.y) * box.h,
            .h = std::abs(turn.y) * box.w + std::abs(turn.x) * box.h};
}

Marks marksOf(pugi::xml_node shape) {
    const std::string_view type = shape.name();
    const auto at = [&](const char* name) { return numberAt(shape, name); };
    if (type == "tag") {
        return {};
    }
    if (type == "box") {
        return {turnedBox(shape, boundsOf({at("xtl"), at("ytl"), at("xbr"), at("ybr")}))};
    }
    if (type == "ellipse") {
        return {turnedBox(
            shape, boundsOf({at("cx") - at("rx"), at("cy") - at("ry"), at("cx") + at("rx"), at("cy") + at("ry")}))};
    }
    if (type == "mask") {
        return {boundsOf({at("left"), at("top"), at("left") + at("width"), at("top") + at("height")})};
    }
    std::string text = shape.attribute("points").value();
    std::ranges::replace(text, ';', ',');
    std::vector<double> coordinates;
    std::istringstream stream(text);
    for (std::string number; std::getline(stream, number, ',');) {
        coordinates.push_back(toNumber(std::string_view(number)));
    }
    const Mark bounds = boundsOf(coordinates);
    if (type != "points") {
        return {bounds};
    }
    Marks points;
    for (size_t i = 0; i < coordinates.size(); i += 2) {
        points.push_back({.centre = {coordinates[i], coordinates[i + 1]}});
    }
    return points;
}

} // namespace

void readCvat(pugi::xml_node root, const fs::path& file, SourceTree& tree) {
    if (!root.child("track").empty()) {
        throw std::runtime_error("this is a video export with tracks; export the task as \"CVAT for images\"");
    }
    for (const pugi::xml_node image : root.children("image")) {
        const std::string name = image.attribute("name").value();
        tree.guarded(file, name, [&] {
            const std::string subset = image.attribute("subset").value();
            SourcePhoto photo{.file = tree.photoOf(subset.empty() ? name : std::format("{}/{}", subset, name), file),
                              .labelFile = file,
                              .width = declaredSide(image.attribute("width").value()),
                              .height = declaredSide(image.attribute("height").value()),
                              .split = splitNamed(subset)};
            for (const pugi::xml_node shape : image.children()) {
                for (const Mark& mark : marksOf(shape)) {
                    photo.boxes.push_back({mark, shape.attribute("label").value()});
                }
            }
            tree.add("CVAT XML", std::move(photo));
        });
    }
}

void writeCvat(const Labelling& split) {
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("annotations");
    root.append_child("version").text() = "1.1";
    root.append_child("meta")
        .append_child("task")
        .append_child("labels")
        .append_child("label")
        .append_child("name")
        .text() = split.caption.c_str();
    int id = 0;
    for (const LabelledPhoto& photo : split.photos) {
        pugi::xml_node image = root.append_child("image");
        image.append_attribute("id") = id++;
        image.append_attribute("name") = photo.name.c_str();
        image.append_attribute("width") = photo.width;
        image.append_attribute("height") = photo.height;
        for (const Mark& mark : flatten(photo.chains)) {
            pugi::xml_node box = image.append_child("box");
            box.append_attribute("label") = split.caption.c_str();
            box.append_attribute("occluded") = 0;
            for (size_t i = 0; const char* name : {"xtl", "ytl", "xbr", "ybr"}) {
                box.append_attribute(name) = std::format("{:.3f}", cornersOf(mark).at(i++)).c_str();
            }
            box.append_attribute("z_order") = 0;
        }
    }
    writeXml(split.folder / "annotations.xml", document);
}

} // namespace chainlook
