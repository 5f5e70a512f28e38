#include "dataset/formats/source_tree.h"

#include "dataset/formats/parsing.h"
#include "dataset/photos/photo_list.h"

#include <format>
#include <ranges>

namespace chainlook {
namespace {

template <typename Range>
int64_t commonStart(const Range& a, const Range& b) {
    return std::ranges::distance(a.begin(), std::ranges::mismatch(a, b).in1);
}

} // namespace

std::optional<Split> splitNamed(std::string_view word) {
    static const std::map<std::string, Split> names{
        {"train", Split::Train},    {"training", Split::Train}, {"val", Split::Val},      {"valid", Split::Val},
        {"validation", Split::Val}, {"test", Split::Test},      {"testing", Split::Test}, {"unsplit", Split::None}};
    const auto found = names.find(lowerCase(trimmed(word.substr(0, word.find_last_not_of("0123456789") + 1))));
    return found == names.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> partsOf(const std::string& path) {
    std::string plain = lowerCase(trimmed(path));
    std::ranges::replace(plain, '\\', '/');
    std::vector<std::string> parts;
    for (const fs::path& part : fs::path(plain).lexically_normal()) {
        if (!part.empty() && part != "." && part != ".." && part != "/") {
            parts.push_back(part);
        }
    }
    return parts;
}

SourceTree::SourceTree(fs::path root) : m_root(std::move(root)), m_files(listFiles(m_root)) {
    for (const fs::path& file : m_files) {
        if (hasPhotoExtension(file)) {
            m_photosByStem.emplace(lowerCase(file.stem()), file);
        }
    }
}

std::vector<fs::path> SourceTree::photosWithStem(const std::string& stem) const {
    std::vector<fs::path> photos;
    for (auto [entry, end] = m_photosByStem.equal_range(lowerCase(stem)); entry != end; ++entry) {
        photos.push_back(entry->second);
    }
    return photos;
}

std::optional<fs::path> SourceTree::findPhoto(const std::string& reference, const fs::path& labelFile) const {
    const std::vector<std::string> wanted = partsOf(reference);
    if (wanted.empty()) {
        return std::nullopt;
    }
    const fs::path name = wanted.back();
    const std::vector<std::string> labelParts = partsOf(labelFile);
    std::multimap<std::array<int64_t, 5>, fs::path, std::greater<>> ranked;
    for (const fs::path& photo : photosWithStem(hasPhotoExtension(name) ? name.stem() : name)) {
        const std::vector<std::string> parts = partsOf(photo);
        const bool asWritten = photo == (labelFile.parent_path() / reference).lexically_normal();
        // annotations/instances_val.json means the photos in val/.
        const bool namedByLabels =
            labelParts.back().find(lowerCase(photo.parent_path().filename())) != std::string::npos;
        ranked.insert({{asWritten ? 1 : 0, commonStart(parts | std::views::reverse, wanted | std::views::reverse),
                        commonStart(parts, labelParts), namedByLabels ? 1 : 0, -std::ssize(parts)},
                       photo});
    }
    if (ranked.empty()) {
        return std::nullopt;
    }
    const auto& [rank, best] = *ranked.begin();
    if (ranked.count(rank) > 1) {
        throw std::runtime_error(std::format("\"{}\" could be {} or {}", reference, best.string(),
                                             std::next(ranked.begin())->second.string()));
    }
    // A photo with another extension stands in only where it is the one photo of that name.
    return rank[1] > 0 || !hasPhotoExtension(name) || ranked.size() == 1 ? std::optional(best) : std::nullopt;
}

fs::path SourceTree::photoOf(const std::string& reference, const fs::path& labelFile) const {
    if (const std::optional<fs::path> named = findPhoto(reference, labelFile)) {
        return *named;
    }
    throw std::runtime_error(std::format("the photo \"{}\" is not in {}", reference, m_root.string()));
}

fs::path SourceTree::photoOfOwnLabels(const std::string& reference, const fs::path& labelFile) const {
    const std::vector<std::string> parts = partsOf(reference);
    const bool agrees = !parts.empty() && fs::path(parts.back()).stem() == lowerCase(labelFile.stem());
    return photoOf(agrees || photosWithStem(labelFile.stem()).empty() ? reference : labelFile.stem().string(),
                   labelFile);
}

bool SourceTree::guarded(const fs::path& file, const std::string& place, const std::function<void()>& read) {
    try {
        read();
        return true;
    } catch (const FileError& error) {
        m_source.problems.emplace_back(error.what());
    } catch (const std::exception& error) {
        m_source.problems.emplace_back(FileError(file, (place.empty() ? "" : place + ": ") + error.what()).what());
    }
    return false;
}

void SourceTree::add(const std::string& format, SourcePhoto photo) {
    if (photo.boxes.size() > maxMarksPerPhoto) {
        m_source.problems.emplace_back(
            FileError(photo.labelFile, std::format("{} has more than the limit of {} marks",
                                                   photo.file.filename().string(), maxMarksPerPhoto))
                .what());
        return;
    }
    photo.format = format;
    m_source.photos.push_back(std::move(photo));
}

} // namespace chainlook
