#pragma once

#include "dataset/files/files.h"

#include <QTimer>
#include <QWidget>

#include <memory>

namespace chainlook {

/// Announces the photos that appear in a folder from now on, each once it is whole. It polls, because network and sync
/// folders send no news.
class FolderWatcher : public QObject {
    Q_OBJECT
public:
    /// Errors go to the banner of `owner`'s window.
    explicit FolderWatcher(QWidget* owner);

    /// An empty path stops it.
    void watch(const fs::path& folder);
    [[nodiscard]] const fs::path& folder() const { return m_folder; }

signals:
    void arrived(const chainlook::fs::path& photo);

private:
    class Scanner;
    void scan();

    QWidget* m_owner;
    fs::path m_folder;
    std::shared_ptr<Scanner> m_scanner;
    QTimer m_timer;
};

} // namespace chainlook
