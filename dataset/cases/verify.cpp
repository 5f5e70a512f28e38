#include "dataset/cases/verify.h"

#include "dataset/cases/case.h"
#include "dataset/photos/photo.h"

#include <format>
#include <set>

namespace chainlook {

namespace {

/// The photos that must be there, by their paths.
std::map<fs::path, PhotoFile> wantedPhotos(const Project& project, Verification& result) {
    std::map<CaseId, Case> cases;
    Ledger(project).forEach([&](const Record& record) {
        ++result.records;
        result.lastHash = record.hash;
        // The chain's own check has named any other.
        if (record.hash == record.computedHash()) {
            cases[record.caseId].apply(record);
        }
    });
    std::map<fs::path, PhotoFile> wanted;
    std::set<std::string> purged;
    for (const auto& [id, surgery] : cases) {
        for (const SignedCount& one : surgery.counts) {
            for (const CountedPhoto& photo : one.count.photos) {
                if (surgery.isPurged(photo.file.hash)) {
                    purged.insert(photo.file.hash);
                } else {
                    wanted[project.shelf().pathOf(photo.file)] = photo.file;
                }
            }
        }
    }
    for (const Collection collection : {Collection::Dataset, Collection::Clinical}) {
        for (const PhotoRecord& photo : project.photosWithRemoved(collection)) {
            if (!photo.removed || collection == Collection::Dataset || !purged.contains(photo.file.hash)) {
                wanted[project.shelf().pathOf(photo.file)] = photo.file;
            }
        }
    }
    result.purged = purged.size();
    return wanted;
}

std::string problemWith(const fs::path& path, const PhotoFile& file) {
    const std::string name = std::format("photo {} (photos/{})", file.name, path.filename().string());
    try {
        return fileHash(path) == file.hash ? "" : name + " was altered";
    } catch (const FileError& error) {
        return fs::exists(path) ? error.what() : name + " is missing";
    }
}

} // namespace

Verification verifyProject(const Project& project, const Progress& progress) {
    Verification result{.problems = project.database().damage()};
    if (!result.problems.empty()) {
        return result;
    }
    result.problems = Ledger(project).problems();
    const std::map<fs::path, PhotoFile> wanted = wantedPhotos(project, result);
    const std::vector<std::pair<fs::path, PhotoFile>> photos(wanted.begin(), wanted.end());
    std::vector<std::string> problems(photos.size());
    inParallel(photos.size(), progress,
               [&](size_t i) { problems[i] = problemWith(photos[i].first, photos[i].second); });
    std::erase(problems, "");
    result.problems.insert(result.problems.end(), problems.begin(), problems.end());
    result.photos = photos.size();
    return result;
}

} // namespace chainlook
