#include "widgets/count/folder_watcher.h"

#include "dataset/photos/photo.h"
#include "dataset/photos/photo_list.h"
#include "widgets/common/background.h"
#include "widgets/common/convert.h"

#include <map>

namespace chainlook {

namespace {

constexpr int scanMilliseconds = 400;
/// For how many scans a file may lie unchanged and unreadable before it is taken for damaged, not for half written.
constexpr int patientScans = 75;

} // namespace

/// One scan runs at a time, on any thread.
class FolderWatcher::Scanner {
public:
    struct News {
        std::vector<fs::path> photos;
        std::vector<std::string> problems;
    };

    explicit Scanner(fs::path folder) : m_folder(std::move(folder)) {}

    News scan() {
        News news;
        try {
            for (const fs::path& photo : listPhotos(m_folder)) {
                lookAt(photo, news);
            }
            m_first = false;
            m_lost = false;
        } catch (const std::exception& error) {
            if (!std::exchange(m_lost, true)) {
                news.problems.push_back(std::string("The watched folder cannot be read. ") + error.what());
            }
        }
        std::ranges::stable_sort(news.photos, {}, [this](const fs::path& photo) { return m_files.at(photo).written; });
        return news;
    }

private:
    struct Seen {
        uintmax_t size = 0;
        fs::file_time_type written;
        int stillScans = 0;
        bool done = false;
    };

    void lookAt(const fs::path& photo, News& news) {
        std::error_code gone;
        const Seen now{fs::file_size(photo, gone), fs::last_write_time(photo, gone), 0, m_first};
        const auto [place, isNew] = m_files.try_emplace(photo, now);
        Seen& known = place->second;
        // Sync programs touch files that are long since whole, and that makes no new photo.
        if (isNew || gone || (known.done && known.size == now.size)) {
            return;
        }
        if (known.size != now.size || known.written != now.written) {
            known = now;
            return;
        }
        try {
            if (++known.stillScans <= patientScans) {
                std::ignore = decodePreview(readFile(photo, maxPhotoBytes), photo, 64);
                known.done = true;
                news.photos.push_back(photo);
            }
        } catch (const FileError& error) {
            if (known.stillScans == patientScans) {
                news.problems.emplace_back(error.what());
            }
        }
    }

    fs::path m_folder;
    std::map<fs::path, Seen> m_files;
    bool m_first = true;
    bool m_lost = false;
};

FolderWatcher::FolderWatcher(QWidget* owner) : QObject(owner), m_owner(owner) {
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &FolderWatcher::scan);
}

void FolderWatcher::watch(const fs::path& folder) {
    m_folder = folder;
    m_timer.stop();
    m_scanner = folder.empty() ? nullptr : std::make_shared<Scanner>(folder);
    if (m_scanner) {
        scan();
    }
}

void FolderWatcher::scan() {
    inBackground(
        m_owner, [scanner = m_scanner] { return scanner->scan(); },
        [this, scanner = m_scanner](const Scanner::News& news) {
            if (scanner != m_scanner) {
                return;
            }
            m_timer.start(scanMilliseconds);
            for (const std::string& problem : news.problems) {
                showError(m_owner, toQt(problem));
            }
            for (const fs::path& photo : news.photos) {
                emit arrived(photo);
            }
        });
}

} // namespace chainlook
