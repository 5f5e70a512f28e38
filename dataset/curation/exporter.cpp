#include "dataset/curation/exporter.h"

#include "dataset/curation/importer.h"
#include "dataset/files/text.h"
#include "dataset/files/unique_names.h"
#include "dataset/geometry/mark_json.h"
#include "dataset/photos/clean_copy.h"

#include <format>

namespace chainlook {
namespace {

/// A stem that every label format can hold: UTF-8, with no separator or control character, and not hidden.
std::string portableStem(const std::string& name) {
    std::string stem = Json::parse(jsonLine(fs::path(name).stem().string()));
    std::ranges::replace_if(stem, [](unsigned char c) { return c < ' ' || c == '\\'; }, '_');
    return stem.empty() || stem.front() == '.' || stem.front() == ' ' ? '_' + stem : stem;
}

/// The photo's own extension, as it was spelled, unless the content is of another format.
std::string extensionFor(const std::string& name, std::string_view bytes) {
    std::string own = fs::path(name).extension();
    const std::string_view real = extensionByContent(bytes);
    return lowerCase(own) == real || (real == ".jpg" && lowerCase(own) == ".jpeg") ? own : std::string(real);
}

} // namespace

std::string ExportReport::summary() const {
    std::string text = std::format("Exported {} with {}", counted(photos, "photo"), counted(marks, "mark"));
    if (unapproved > 0) {
        text += std::format("; left out {} not yet approved", unapproved);
    }
    if (!problems.empty()) {
        text += "; " + counted(std::ssize(problems), "problem");
    }
    return text + '.';
}

ExportReport exportDataset(const Project& project, const fs::path& folder, const Format& format,
                           const Progress& progress) {
    if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
        throw FileError(folder, "export needs a new or empty folder");
    }
    std::vector<PhotoRecord> records = project.photos(Collection::Dataset);
    ExportReport report{.unapproved = static_cast<int>(std::erase_if(
                            records, [](const PhotoRecord& record) { return record.status != Status::Approved; }))};
    if (records.empty()) {
        throw FileError(project.folder(), "there are no approved photos to export");
    }

    std::map<Split, UniqueNames> names;
    std::vector<LabelledPhoto> photos;
    photos.reserve(records.size());
    for (const PhotoRecord& record : records) {
        photos.push_back({names[record.split].take(portableStem(record.file.name)), record.file.width,
                          record.file.height, project.labels(record.id).chains, record.split});
    }
    std::vector<std::string> problems(records.size());
    const PhotoShelf shelf = project.shelf();
    inParallel(records.size(), progress, [&](size_t i) {
        const fs::path stored = shelf.pathOf(records[i].file);
        std::string bytes;
        try {
            bytes = cleanCopy(readFile(stored, maxPhotoBytes), stored);
        } catch (const FileError& error) {
            problems[i] = records[i].file.name + " was left out: " + error.what();
            return;
        }
        photos[i].name += extensionFor(records[i].file.name, bytes);
        writeFile(folder / nameOf(photos[i].split) / format.photoFolder / photos[i].name, bytes, false);
    });

    Labelling whole{folder, {}, captionOf(project)};
    for (const Split split : allSplits) {
        Labelling part{folder / nameOf(split), {}, whole.caption};
        for (size_t i = 0; i < photos.size(); ++i) {
            if (records[i].split == split && problems[i].empty()) {
                part.photos.push_back(std::move(photos[i]));
            }
        }
        if (format.writeSplit != nullptr && !part.photos.empty()) {
            format.writeSplit(part);
        }
        std::ranges::move(part.photos, std::back_inserter(whole.photos));
    }
    if (format.writeWhole != nullptr) {
        format.writeWhole(whole);
    }
    report.photos = static_cast<int>(whole.photos.size());
    for (const LabelledPhoto& photo : whole.photos) {
        report.marks += countMarks(photo.chains);
    }
    std::ranges::copy_if(problems, std::back_inserter(report.problems),
                         [](const std::string& problem) { return !problem.empty(); });
    return report;
}

} // namespace chainlook
