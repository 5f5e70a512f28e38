#include "dataset/curation/importer.h"

#include "dataset/files/text.h"
#include "dataset/formats/writers.h"

#include <format>
#include <map>

namespace chainlook {
namespace {

constexpr std::string_view captionKey = "caption";

/// A photo that has been read and copied in, and is ready to be recorded.
struct Arrival {
    std::string problem;
    std::string note;
    PhotoFile file;
    Chains chains;
};

/// Undoes an EXIF orientation that swaps the sides. `upright` is the size afterwards.
Mark turnedUpright(const Mark& mark, int orientation, Point upright) {
    const bool mirrorX = orientation == 6 || orientation == 7;
    const bool mirrorY = orientation == 7 || orientation == 8;
    return {.centre = {mirrorX ? upright.x - mark.centre.y : mark.centre.y,
                       mirrorY ? upright.y - mark.centre.x : mark.centre.x},
            .w = mark.h,
            .h = mark.w};
}

/// Brings the boxes into pixels of the upright photo. Returns a note if the declared size was not the photo's.
std::string placeBoxes(std::vector<SourceBox>& boxes, const SourcePhoto& photo, const PhotoShelf::Stored& stored) {
    const Point real{static_cast<double>(stored.file.width), static_cast<double>(stored.file.height)};
    const Point declared{photo.width, photo.height};
    const auto allWithin = [&](Point size) {
        return std::ranges::all_of(
            boxes, [&](const SourceBox& box) { return box.mark.centre.x <= size.x && box.mark.centre.y <= size.y; });
    };
    const bool differs = declared.x > 0 && declared.y > 0 && declared != real;
    const bool asStored = differs && stored.orientation >= 5 && declared == Point{real.y, real.x};
    const bool shrunk = differs && !asStored && !allWithin(real) && allWithin(declared);
    Point scale = photo.fractions ? real : Point{1, 1};
    if (shrunk) {
        scale = {real.x / declared.x, real.y / declared.y};
    }
    for (SourceBox& box : boxes) {
        Mark& mark = box.mark;
        if (asStored) {
            mark = turnedUpright(mark, stored.orientation, real);
        }
        if (scale != Point{1, 1}) {
            mark = {.centre = {mark.centre.x * scale.x, mark.centre.y * scale.y},
                    .w = mark.w * scale.x,
                    .h = mark.h * scale.y};
        }
        // A point gets a box of the size that people draw on a crest.
        if (mark.w == 0 && mark.h == 0) {
            mark.w = mark.h = std::max(real.x, real.y) / 200;
        }
    }
    if (!differs || asStored) {
        return {};
    }
    return FileError(photo.file,
                     std::format("its labels give its size as {} × {}, but it is {} × {}; the boxes were {}",
                                 declared.x, declared.y, real.x, real.y,
                                 shrunk ? "scaled to fit" : "taken as they are"))
        .what();
}

Arrival bringIn(const PhotoShelf& shelf, const SourcePhoto& photo, const std::string& kind) {
    try {
        const PhotoShelf::Stored stored = shelf.store(
            photo.embedded.empty() ? readFile(photo.file, maxPhotoBytes) : photo.embedded, photo.file, false);
        std::vector<SourceBox> boxes = photo.boxes;
        std::erase_if(boxes, [&](const SourceBox& box) { return !sameKind(box.kind, kind); });
        const std::string note = placeBoxes(boxes, photo, stored);
        return {.note = note, .file = stored.file, .chains = chainsOf(std::move(boxes))};
    } catch (const FileError& error) {
        return {.problem = error.what()};
    }
}

/// Whether the boxes are the same to within what formats keep, in any order.
bool sameBoxes(const Chains& a, const Chains& b) {
    return std::ranges::is_permutation(flatten(a), flatten(b), [](const Mark& p, const Mark& q) {
        return std::max({distance(p.centre, q.centre), std::abs(p.w - q.w), std::abs(p.h - q.h)}) < 0.02;
    });
}

class Recorder {
public:
    Recorder(Project& project, bool replace, ImportReport& report)
        : m_project(project), m_replace(replace), m_report(report) {}

    void record(const SourcePhoto& photo, const Arrival& arrival) {
        if (!arrival.problem.empty()) {
            m_report.problems.push_back(arrival.problem);
            return;
        }
        if (!arrival.note.empty()) {
            m_report.notes.insert(arrival.note);
        }
        const Split split = photo.split.value_or(Split::None);
        const int copy = copyNumber(arrival.file.hash, split);
        const std::optional<PhotoId> known = m_project.find(arrival.file.hash, Collection::Dataset, copy);
        const PhotoRecord record =
            m_project.photo(known ? *known : m_project.addPhoto(arrival.file, Collection::Dataset, copy));
        if (record.removed) {
            m_report.notes.insert(
                "Photos that were removed from the project stay removed; the Dataset workspace can restore them.");
        }
        if (known && record.file.name != arrival.file.name) {
            m_report.notes.insert(
                FileError(photo.file, "the same file is in the project as " + record.file.name).what());
        }
        const bool labelled = !photo.labelFile.empty() && !record.removed && takeLabels(record, photo, arrival.chains);
        if (record.split == Split::None && (!known || labelled)) {
            m_project.setSplit(record.id, split);
        }
        m_report.added += known ? 0 : 1;
        m_report.unchanged += known && !labelled ? 1 : 0;
    }

private:
    /// One file in two splits of a source is a leak. Both are kept, so that the leak check can show it.
    int copyNumber(const std::string& hash, Split split) {
        std::vector<Split>& seen = m_splitsOfFile[hash];
        if (split == Split::None) {
            return 0;
        }
        if (std::ranges::count(seen, split) == 0) {
            seen.push_back(split);
        }
        return static_cast<int>(std::ranges::find(seen, split) - seen.begin());
    }

    bool takeLabels(const PhotoRecord& record, const SourcePhoto& photo, const Chains& chains) {
        if (record.status >= Status::Edited) {
            if (sameBoxes(m_project.labels(record.id).chains, chains)) {
                return false;
            }
            if (!m_replace) {
                ++m_report.kept;
                return false;
            }
        }
        m_project.saveLabels(record.id, {chains, true}, "import", "Import " + photo.labelFile.filename().string());
        m_report.formats.insert(photo.format);
        ++m_report.labelled;
        m_report.marks += countMarks(chains);
        return true;
    }

    Project& m_project;
    bool m_replace;
    ImportReport& m_report;
    std::map<std::string, std::vector<Split>> m_splitsOfFile;
};

} // namespace

std::string captionOf(const Project& project) {
    const std::string caption = project.setting(captionKey);
    return caption.empty() ? std::string(defaultCaption) : caption;
}

void setCaption(Project& project, const std::string& caption) {
    project.setSetting(captionKey, caption);
}

std::string ImportReport::summary() const {
    std::string text = std::format("{}Added {}", cancelled ? "Cancelled. " : "", counted(added, "photo"));
    if (labelled > 0) {
        text += std::format("; took {} on {} from {}", counted(marks, "mark"), counted(labelled, "photo"),
                            joined({formats.begin(), formats.end()}));
    }
    if (unchanged > 0) {
        text += std::format("; {} in the project already", unchanged);
    }
    if (kept > 0) {
        text += std::format(", {} of them with other labels, which were kept", kept);
    }
    if (!problems.empty()) {
        text += "; " + counted(std::ssize(problems), "problem");
    }
    return text + '.';
}

std::optional<std::string> chooseKind(const Source& source, const std::string& asked, const std::string& caption) {
    const std::vector<std::string> kinds = kindsIn(source);
    if (kinds.empty()) {
        return "";
    }
    if (asked.empty() && kinds.size() == 1) {
        return kinds.front();
    }
    if (asked.empty() && caption.empty()) {
        return std::nullopt;
    }
    const auto found = std::ranges::find_if(
        kinds, [&](const std::string& kind) { return sameKind(kind, asked.empty() ? caption : asked); });
    return found == kinds.end() ? std::nullopt : std::optional(*found);
}

ImportReport importSource(Project& project, const Source& source, const ImportOptions& options,
                          const Progress& progress) {
    ImportReport report{.problems = source.problems, .notes = source.notes};
    const std::string& kind = options.kind;
    const std::string caption = project.setting(captionKey);
    const bool isName = kind.find_first_not_of("0123456789") != std::string::npos;
    if (isName && caption.empty()) {
        setCaption(project, kind);
    } else if (isName && !sameKind(kind, caption)) {
        report.notes.insert(
            std::format("The boxes of \"{}\" were taken as \"{}\", which this project counts.", kind, caption));
    }

    std::vector<std::string> others = kindsIn(source);
    std::erase_if(others, [&](const std::string& other) { return sameKind(other, kind); });
    if (!others.empty()) {
        report.notes.insert(std::format("Only the boxes of \"{}\" were taken, and not those of \"{}\".", kind,
                                        joined(others, "\", \"")));
    }

    const PhotoShelf shelf = project.shelf();
    Recorder recorder(project, options.replace, report);
    try {
        inStretches(source.photos.size(), progress, [&](size_t from, size_t to) {
            std::vector<Arrival> arrivals(to - from);
            forEachInParallel(arrivals.size(),
                              [&](size_t i) { arrivals[i] = bringIn(shelf, source.photos[from + i], kind); });
            shelf.flush();
            project.together([&] {
                for (size_t i = 0; i < arrivals.size(); ++i) {
                    recorder.record(source.photos[from + i], arrivals[i]);
                }
            });
        });
    } catch (const Cancelled&) {
        report.cancelled = true;
    }
    return report;
}

} // namespace chainlook
