#include "dataset/formats/read_source.h"

#include "dataset/formats/readers.h"
#include "dataset/photos/photo_list.h"

#include <format>
#include <span>

namespace chainlook {
namespace {

constexpr size_t longestOdvgLine = 16 * megabyte;

/// ODVG is one object a line, though its files are often named .json.
bool isOdvg(const fs::path& file, std::string_view bytes) {
    const std::string_view firstLine = bytes.substr(0, bytes.find('\n'));
    return lowerCase(file.extension()) != ".json" ||
           (firstLine.find("\"filename\"") != std::string_view::npos && firstLine.size() < longestOdvgLine &&
            Json::accept(firstLine) && parseJson(firstLine).contains("filename"));
}

void readJson(const fs::path& file, SourceTree& tree) {
    const std::string bytes = readFile(file);
    if (isOdvg(file, bytes)) {
        readOdvg(file, tree);
        return;
    }
    const Json json = parseJson(bytes);
    if (json.contains("images") || json.contains("annotations")) {
        readCoco(json, file, tree);
    } else if (json.contains("shapes")) {
        readLabelMe(json, file, tree);
    } else if (lowerCase(file.filename()) != "label_map.json") {
        tree.source().notes.insert(FileError(file, "not a COCO, LabelMe or ODVG file, so it was left alone").what());
    }
}

void readXml(const fs::path& file, SourceTree& tree) {
    const std::string bytes = readFile(file);
    pugi::xml_document document;
    if (const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size()); !result) {
        throw std::runtime_error(std::format("not valid XML at byte {}: {}", result.offset, result.description()));
    }
    const pugi::xml_node root = document.document_element();
    if (std::string_view(root.name()) == "annotations") {
        readCvat(root, file, tree);
    } else if (std::string_view(root.name()) == "annotation") {
        readVoc(root, file, tree);
    } else {
        tree.source().notes.insert(FileError(file, "not a Pascal VOC or CVAT file, so it was left alone").what());
    }
}

void readLabelFile(const fs::path& file, SourceTree& tree) {
    const std::string extension = lowerCase(file.extension());
    if (extension == ".json" || extension == ".jsonl" || extension == ".odvg") {
        tree.guarded(file, "", [&] { readJson(file, tree); });
    }
    if (extension == ".xml") {
        tree.guarded(file, "", [&] { readXml(file, tree); });
    }
}

/// The innermost folder that names a split; else a word of the name of a label file that covers many photos.
std::optional<Split> splitByPath(const SourcePhoto& photo, const fs::path& root) {
    const bool isRoboflowSplit = photo.labelFile == root / cocoFileName;
    std::optional<Split> split = isRoboflowSplit ? splitNamed(root.filename().string()) : std::nullopt;
    const auto consider = [&](const std::string& path) {
        for (const std::string& part : partsOf(path)) {
            split = splitNamed(part) ? splitNamed(part) : split;
        }
    };
    if (photo.format == "COCO" || photo.format == "ODVG") {
        std::string words = photo.labelFile.stem();
        std::ranges::replace_if(words, [](char c) { return c == '_' || c == '-' || c == '.'; }, '/');
        consider(words);
    }
    consider(photo.file.parent_path().lexically_relative(root));
    return split;
}

/// Leaves one entry a photo. Where two label files disagree about one, neither is believed.
void mergeRepeats(Source& source) {
    std::map<fs::path, SourcePhoto> byFile;
    for (SourcePhoto& photo : source.photos) {
        const auto known = byFile.find(photo.file);
        if (known == byFile.end()) {
            const fs::path file = photo.file;
            byFile.emplace(file, std::move(photo));
        } else if (SourcePhoto& first = known->second;
                   !first.labelFile.empty() && !photo.labelFile.empty() && first.boxes.size() != photo.boxes.size()) {
            source.problems.emplace_back(
                FileError(photo.file, std::format("it has {} marks in {} but {} in {}; import the right file by name",
                                                  first.boxes.size(), first.labelFile.string(), photo.boxes.size(),
                                                  photo.labelFile.string()))
                    .what());
            first = {.file = photo.file};
        }
    }
    source.photos.clear();
    for (auto& [file, photo] : byFile) {
        source.photos.push_back(std::move(photo));
    }
}

} // namespace

Source readSource(const fs::path& path) {
    std::error_code error;
    const fs::path whole = fs::canonical(path, error);
    if (error) {
        throw FileError(path, error.message());
    }
    const std::string extension = lowerCase(whole.extension());
    const bool isFolder = fs::is_directory(whole);
    if (!isFolder && hasPhotoExtension(whole)) {
        return {.photos = std::vector(1, SourcePhoto{.file = whole})};
    }
    if (!isFolder && extension == ".zip") {
        throw FileError(path, "unpack the archive first, and import its folder");
    }

    // A label file in a folder of its own has its photos beside that folder.
    fs::path root = isFolder ? whole : whole.parent_path();
    if (!isFolder && lowerCase(root.filename()) == "annotations") {
        root = root.parent_path();
    }
    SourceTree tree(root);
    const bool readAll = isFolder || extension == ".yaml" || extension == ".yml";
    for (const fs::path& file : readAll ? std::span(tree.files()) : std::span(&whole, 1)) {
        readLabelFile(file, tree);
    }
    finishVoc(tree);
    if (readAll) {
        readYolo(tree);
        for (const fs::path& file : tree.files()) {
            if (hasPhotoExtension(file)) {
                tree.source().photos.push_back({.file = file});
            }
        }
    }
    Source source = std::move(tree.source());
    mergeRepeats(source);
    for (SourcePhoto& photo : source.photos) {
        const std::optional<Split> byPath = splitByPath(photo, root);
        if (!photo.split || byPath == Split::None) {
            photo.split = byPath;
        }
    }
    if (source.photos.empty()) {
        if (!source.problems.empty()) {
            throw std::runtime_error(source.problems.front());
        }
        throw FileError(path, "there are no photos here, and no labels of photos in a known format");
    }
    return source;
}

} // namespace chainlook
