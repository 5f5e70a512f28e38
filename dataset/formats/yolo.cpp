#include "dataset/files/text.h"
#include "dataset/formats/readers.h"
#include "dataset/formats/writers.h"
#include "dataset/photos/photo_list.h"

#include <yaml-cpp/yaml.h>

#include <format>
#include <sstream>

namespace chainlook {
namespace {

/// What data.yaml or classes.txt say. Nothing in them is ever run or fetched.
struct Index {
    std::map<std::string, std::string> names; ///< By class number.
    std::vector<std::pair<std::vector<std::string>, Split>> folders;
    std::map<fs::path, Split> listed;

    [[nodiscard]] std::optional<Split> splitOf(const fs::path& photo) const {
        if (const auto found = listed.find(photo); found != listed.end()) {
            return found->second;
        }
        const std::vector<std::string> parts = partsOf(photo.parent_path());
        // A dataset without splits names one folder for all of them.
        const auto holds = [&](const auto& entry) {
            return !entry.first.empty() && !std::ranges::search(parts, entry.first).empty();
        };
        return std::ranges::count_if(folders, holds) == 1 ? std::optional(std::ranges::find_if(folders, holds)->second)
                                                          : std::nullopt;
    }
};

void addSplitEntry(const std::string& entry, Split split, const fs::path& yaml, SourceTree& tree, Index& index) {
    const std::vector<std::string> parts = partsOf(entry);
    if (parts.empty() || !parts.back().ends_with(".txt")) {
        index.folders.emplace_back(parts, split);
        return;
    }
    for (const fs::path& file : tree.files()) {
        if (lowerCase(file.filename()) != parts.back()) {
            continue;
        }
        for (const std::string& line : readLines(file)) {
            if (const std::optional<fs::path> photo = tree.findPhoto(line, yaml)) {
                index.listed.emplace(*photo, split);
            }
        }
    }
}

void readYaml(const fs::path& file, SourceTree& tree, Index& index) {
    const YAML::Node root = YAML::Load(joined(readLines(file, /*keepIndents=*/true), "\n"));
    if (!root.IsMap()) {
        return;
    }
    for (const auto& entry : root) {
        const std::string key = lowerCase(entry.first.Scalar());
        const YAML::Node& value = entry.second;
        const std::optional<Split> split = splitNamed(key);
        int position = 0;
        if (split && value.IsScalar()) {
            addSplitEntry(value.Scalar(), *split, file, tree, index);
        }
        for (const auto& item : value) {
            if (key == "names" && value.IsMap()) {
                index.names[item.first.Scalar()] = item.second.Scalar();
            } else if (key == "names") {
                index.names[std::to_string(position++)] = item.Scalar();
            } else if (split && value.IsSequence()) {
                addSplitEntry(item.Scalar(), *split, file, tree, index);
            }
        }
    }
}

bool isClassList(const fs::path& file) {
    return lowerCase(file.filename()) == "classes.txt" || lowerCase(file.extension()) == ".names" ||
           lowerCase(file.extension()) == ".labels";
}

Index readIndex(SourceTree& tree) {
    Index index;
    for (const fs::path& file : tree.files()) {
        const std::string extension = lowerCase(file.extension());
        tree.guarded(file, "", [&] {
            if (extension == ".yaml" || extension == ".yml") {
                readYaml(file, tree, index);
            }
            if (!isClassList(file)) {
                return;
            }
            int position = 0;
            for (const std::string& name : readLines(file)) {
                if (!name.empty()) {
                    index.names.try_emplace(std::to_string(position++), name);
                }
            }
        });
    }
    return index;
}

/// Commas separate the values, unless spaces or semicolons do; then they are decimal commas.
std::vector<double> valuesIn(std::string line) {
    std::ranges::replace(line, ';', ' ');
    const bool decimalCommas = line.find('.') == std::string::npos && line.find_first_of(" \t") != std::string::npos &&
                               line.find(", ") == std::string::npos;
    std::ranges::replace(line, ',', decimalCommas ? '.' : ' ');
    std::vector<double> values;
    std::istringstream words(line);
    for (std::string word; words >> word;) {
        values.push_back(toNumber(std::string_view(word)));
    }
    return values;
}

SourceBox boxOf(const std::vector<double>& values, const Index& index, SourceTree& tree) {
    if (values.size() < 5 || values[0] < 0 || values[0] != std::floor(values[0])) {
        throw std::runtime_error("a class number and at least four coordinates are expected");
    }
    // A value left over at the end is a confidence.
    const std::vector<double> c(values.begin() + 1, values.end() - (values.size() % 2 == 0 ? 1 : 0));
    if (std::ranges::any_of(c, [](double value) { return value < -0.5 || value > 1.5; })) {
        throw std::runtime_error("coordinates must be shares of the photo's sides, from 0 to 1");
    }
    if (c.size() > 4) {
        tree.source().notes.insert("Polygons and oriented boxes were reduced to their bounds.");
    }
    const std::string number = std::format("{}", values[0]);
    const auto name = index.names.find(number);
    return {
        boundsOf(c.size() > 4 ? c : std::vector{c[0] - c[2] / 2, c[1] - c[3] / 2, c[0] + c[2] / 2, c[1] + c[3] / 2}),
        name == index.names.end() ? number : name->second};
}

std::vector<SourceBox> readBoxes(const fs::path& file, const Index& index, SourceTree& tree) {
    std::vector<SourceBox> boxes;
    std::set<std::vector<double>> seen;
    int number = 0;
    for (const std::string& line : readLines(file)) {
        ++number;
        const bool isTitle = seen.empty() && line.find_first_of("0123456789") == std::string::npos;
        if (line.empty() || line.starts_with('#') || isTitle) {
            continue;
        }
        try {
            const std::vector<double> values = valuesIn(line);
            if (values.empty()) {
                continue;
            }
            if (seen.insert(values).second) {
                boxes.push_back(boxOf(values, index, tree));
            } else {
                tree.source().notes.insert("Identical YOLO rows were taken once.");
            }
        } catch (const std::runtime_error& error) {
            throw std::runtime_error(std::format("line {}: {}", number, error.what()));
        }
    }
    return boxes;
}

/// A label file lies beside its photo, or where the last "images" of its path is "labels".
std::vector<fs::path> photosOf(const fs::path& file, const SourceTree& tree) {
    const std::vector<std::string> beside = partsOf(file.parent_path());
    std::vector<fs::path> photos = tree.photosWithStem(file.stem());
    std::erase_if(photos, [&](const fs::path& photo) {
        std::vector<std::string> folder = partsOf(photo.parent_path());
        if (folder == beside) {
            return false;
        }
        const auto images = std::ranges::find(folder.rbegin(), folder.rend(), "images");
        if (images != folder.rend()) {
            *images = "labels";
        } else {
            folder.emplace_back("labels");
        }
        return folder != beside;
    });
    return photos;
}

} // namespace

void readYolo(SourceTree& tree) {
    std::optional<Index> index;
    for (const fs::path& file : tree.files()) {
        if (lowerCase(file.extension()) != ".txt" || isClassList(file)) {
            continue;
        }
        const std::vector<fs::path> photos = photosOf(file, tree);
        if (photos.empty() &&
            std::ranges::count(partsOf(file.parent_path().lexically_relative(tree.root())), "labels") == 0) {
            continue;
        }
        if (!index) {
            index = readIndex(tree);
        }
        tree.guarded(file, "", [&, &known = *index] {
            if (photos.empty()) {
                throw std::runtime_error("there is no photo of this name");
            }
            if (photos.size() > 1) {
                throw std::runtime_error(std::format("it could belong to {} or {}; rename one",
                                                     photos[0].filename().string(), photos[1].filename().string()));
            }
            tree.add("YOLO", {.file = photos[0],
                              .labelFile = file,
                              .fractions = true,
                              .split = known.splitOf(photos[0]),
                              .boxes = readBoxes(file, known, tree)});
        });
    }
}

void writeYolo(const Labelling& split) {
    for (const LabelledPhoto& photo : split.photos) {
        std::string rows;
        for (const Mark& mark : flatten(photo.chains)) {
            // One value out of range would make Ultralytics discard the whole photo.
            const auto share = [](double value, int side) { return std::clamp(value / side, 0.0, 1.0); };
            rows += std::format("0 {:.8f} {:.8f} {:.8f} {:.8f}\n", share(mark.centre.x, photo.width),
                                share(mark.centre.y, photo.height), share(mark.w, photo.width),
                                share(mark.h, photo.height));
        }
        writeFile(split.folder / "labels" / labelName(photo, ".txt"), rows, false);
    }
}

void writeYoloIndex(const Labelling& whole) {
    const auto has = [&](Split split) { return std::ranges::count(whole.photos, split, &LabelledPhoto::split) > 0; };
    const auto folder = [](Split split) { return std::string(nameOf(split)) + "/images"; };
    // Ultralytics needs both train and val, so a missing one borrows photos, but never those for testing.
    const Split train = has(Split::Train) ? Split::Train : Split::None;
    YAML::Node root;
    root["train"] = folder(train);
    root["val"] = folder(has(Split::Val) ? Split::Val : train);
    if (has(Split::Test)) {
        root["test"] = folder(Split::Test);
    }
    root["nc"] = 1;
    root["names"].push_back(whole.caption);
    writeFile(whole.folder / "data.yaml", YAML::Dump(root) + '\n');
}

} // namespace chainlook
