#pragma once

#include "widgets/common/workbench.h"
#include "widgets/count/folder_watcher.h"

#include <QMimeData>
#include <QThreadPool>

namespace chainlook {

/// The ways in which photos reach Count: files, the clipboard, a watched folder and a camera. It stores them in the
/// background, in order.
class PhotoIntake : public QObject {
    Q_OBJECT
public:
    /// Its actions belong to `owner`.
    PhotoIntake(Workbench& bench, QWidget* owner);
    ~PhotoIntake() override { m_pool.clear(); }

    void take(const std::vector<fs::path>& paths);
    /// Takes the files or the picture on the clipboard or in a drag. Returns whether there was any.
    bool takeData(const QMimeData& mime);

    [[nodiscard]] QAction* openAction() const { return m_open; }
    [[nodiscard]] QAction* pasteAction() const { return m_paste; }
    [[nodiscard]] QAction* cameraAction() const { return m_camera; }
    [[nodiscard]] QAction* sampleAction() const { return m_sample; }

signals:
    /// Photos that were taken together share a `batch`.
    void stored(const chainlook::PhotoFile& file, int batch);
    void said(const QString& text);

private:
    void store(const fs::path& name, const std::function<std::string()>& read);
    void choosePhotos();
    void toggleWatching();

    Workbench& m_bench;
    QWidget* m_owner;
    FolderWatcher* m_watcher;
    QAction* m_open;
    QAction* m_paste;
    QAction* m_camera;
    QAction* m_watch;
    QAction* m_sample;
    QThreadPool m_pool;
    int m_batch = 0;
};

} // namespace chainlook
