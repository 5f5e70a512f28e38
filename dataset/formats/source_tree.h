#pragma once

#include "dataset/formats/source.h"

#include <functional>
#include <map>

namespace chainlook {

/// The files of a source, and what readers have made of them so far. Photos are only ever looked up among these files,
/// so a label file cannot lead outside the folder.
class SourceTree {
public:
    explicit SourceTree(fs::path root);

    [[nodiscard]] const fs::path& root() const { return m_root; }
    [[nodiscard]] const std::vector<fs::path>& files() const { return m_files; }
    Source& source() { return m_source; }

    /// The photo that `labelFile` means by `reference`, which may be a path of another computer, with either separator
    /// and in any letter case. Of several, it is the one that ends most like it and then lies nearest the label file.
    [[nodiscard]] std::optional<fs::path> findPhoto(const std::string& reference, const fs::path& labelFile) const;
    /// The same, but it throws if there is none.
    [[nodiscard]] fs::path photoOf(const std::string& reference, const fs::path& labelFile) const;
    /// For a label file that covers one photo. People rename the two together and the name inside goes stale, so a
    /// photo named like the file comes first.
    [[nodiscard]] fs::path photoOfOwnLabels(const std::string& reference, const fs::path& labelFile) const;
    [[nodiscard]] std::vector<fs::path> photosWithStem(const std::string& stem) const;

    /// Runs `read`. If it throws, that is a problem of `file` at `place`, and reading goes on. Returns whether it ran
    /// through.
    bool guarded(const fs::path& file, const std::string& place, const std::function<void()>& read);
    void add(const std::string& format, SourcePhoto photo);

private:
    fs::path m_root;
    std::vector<fs::path> m_files;
    std::multimap<std::string, fs::path> m_photosByStem; ///< In lower case.
    Source m_source;
};

/// The split that a word such as "valid" or "train2017" names.
std::optional<Split> splitNamed(std::string_view word);
/// The parts of a path written with either separator, in lower case.
std::vector<std::string> partsOf(const std::string& path);

} // namespace chainlook
