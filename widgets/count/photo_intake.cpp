#include "widgets/count/photo_intake.h"

#include "dataset/photos/photo.h"
#include "dataset/photos/photo_list.h"
#include "widgets/common/background.h"
#include "widgets/common/convert.h"
#include "widgets/count/camera_dialog.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QSettings>

namespace chainlook {

namespace {

constexpr const char* watchedKey = "watchedFolder";

fs::path nameForNow(const QString& origin, const QString& extension) {
    return toPath(origin + QDateTime::currentDateTime().toString(" yyyy-MM-dd HH.mm.ss") + extension);
}

} // namespace

PhotoIntake::PhotoIntake(Workbench& bench, QWidget* owner)
    : QObject(owner), m_bench(bench), m_owner(owner), m_watcher(new FolderWatcher(owner)),
      m_open(makeAction(owner, {Menu::File, "Open photo…", {{"Ctrl+O"}}, "Count one or more photos", "open"},
                        [this] { choosePhotos(); })),
      m_paste(makeAction(owner, {Menu::File, "Paste photo", {{"Ctrl+V"}}, "Count the photo on the clipboard", "paste"},
                         [this] {
                             if (const QMimeData* clipboard = QGuiApplication::clipboard()->mimeData();
                                 clipboard == nullptr || !takeData(*clipboard)) {
                                 showError(m_owner, "There is no photo on the clipboard.");
                             }
                         })),
      m_camera(makeAction(owner,
                          {Menu::File, "Camera…", {{"Ctrl+Shift+C"}}, "Take a photo with a USB camera", "camera"},
                          [this] {
                              showCamera(m_owner, [this](const std::string& jpeg) {
                                  ++m_batch;
                                  store(nameForNow("Camera", ".jpg"), [jpeg] { return jpeg; });
                              });
                          })),
      m_watch(makeAction(owner,
                         {Menu::File,
                          "Watch a folder…",
                          {{"Ctrl+Shift+F"}},
                          "Count each photo that a tethered camera or a phone puts in a folder"},
                         [this] { toggleWatching(); })),
      m_sample(makeAction(owner, {Menu::File, "Try a sample tray", {{"Ctrl+T"}}, "Count a rendered tray", "photo"},
                          [this] { take({resourcePath("sample_tray.jpg")}); })) {
    m_pool.setMaxThreadCount(1);
    connect(m_watcher, &FolderWatcher::arrived, this, [this](const fs::path& photo) { take({photo}); });
    m_watcher->watch(toPath(QSettings().value(watchedKey).toString()));
    m_watch->setCheckable(true);
    m_watch->setChecked(!m_watcher->folder().empty());
}

void PhotoIntake::take(const std::vector<fs::path>& paths) {
    ++m_batch;
    for (const fs::path& path : paths) {
        attempt(m_owner, [&] {
            for (const fs::path& file : photosAt(path)) {
                store(file, [file] { return readFile(file, maxPhotoBytes); });
            }
        });
    }
}

bool PhotoIntake::takeData(const QMimeData& mime) {
    if (const std::vector<fs::path> files = localFiles(mime); !files.empty()) {
        take(files);
    } else if (const auto image = mime.imageData().value<QImage>(); !image.isNull()) {
        ++m_batch;
        store(nameForNow("Pasted", ".png"), [image] { return encodeImage(image, "PNG", 80).toStdString(); });
    } else {
        return false;
    }
    return true;
}

void PhotoIntake::store(const fs::path& name, const std::function<std::string()>& read) {
    inBackground(
        m_owner, [name, read, shelf = m_bench.project().shelf()] { return shelf.store(read(), name, true).file; },
        [this, batch = m_batch](const PhotoFile& file) { emit stored(file, batch); }, &m_pool);
}

void PhotoIntake::choosePhotos() {
    QStringList patterns;
    for (const std::string_view extension : photoExtensions()) {
        patterns << '*' + toQt(extension) << '*' + toQt(extension).toUpper();
    }
    std::vector<fs::path> files;
    for (const QString& name :
         QFileDialog::getOpenFileNames(m_owner, "Open photos", {}, "Photos (" + patterns.join(' ') + ");;All files (*)",
                                       nullptr, QFileDialog::HideNameFilterDetails)) {
        files.push_back(toPath(name));
    }
    take(files);
}

void PhotoIntake::toggleWatching() {
    const QString folder = m_watcher->folder().empty()
                               ? QFileDialog::getExistingDirectory(m_owner, "The folder that new photos arrive in")
                               : QString();
    // The project's own copies would come round again without end.
    const bool holdsProject =
        !folder.isEmpty() && !fs::relative(m_bench.project().folder(), toPath(folder)).string().starts_with("..");
    m_watch->setChecked(!folder.isEmpty() && !holdsProject);
    if (holdsProject) {
        throw FileError(toPath(folder), "this folder holds the project; choose one that holds only new photos");
    }
    QSettings().setValue(watchedKey, folder);
    m_watcher->watch(toPath(folder));
    emit said(folder.isEmpty() ? "No folder is watched." : "New photos in " + folder + " will be counted.");
}

} // namespace chainlook
