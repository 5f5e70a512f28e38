#include "app/commands.h"
#include "app/main_window.h"
#include "app/qt_arguments.h"
#include "dataset/store/backups.h"
#include "widgets/common/convert.h"
#include "widgets/common/parts.h"
#include "widgets/common/theme.h"

#include <QApplication>

namespace chainlook {

namespace {

/// Started from a desktop, the program has no terminal to explain itself in.
Project openOrRestore(const fs::path& folder) {
    try {
        return Project::openOrCreate(folder);
    } catch (const DamagedDatabase& error) {
        if (QGuiApplication::platformName() == "offscreen" ||
            !confirm(nullptr,
                     toQt(error.what()) + "\n\nPut the last backup in its place now? The damaged database is kept.",
                     "Restore")) {
            throw;
        }
        restoreBackup(folder);
        return Project::open(folder);
    }
}

} // namespace

bool openWindow(const std::vector<fs::path>& paths) {
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty)) {
        throw std::runtime_error(
            "There is no display for the window. The subcommands need none: see chainlook --help.");
    }
    QtArguments qt;
    const QApplication application(qt.count(), qt.values());
    QApplication::setOrganizationName("chainlook");
    QApplication::setApplicationName("chainlook");
    theme::apply();

    std::vector<fs::path> photos = paths;
    const bool named = !paths.empty() && Project::existsAt(paths.front());
    if (named) {
        photos.erase(photos.begin());
    }
    QApplication::setDesktopFileName("chainlook");
    MainWindow window(openOrRestore(named ? paths.front() : defaultProjectFolder()), starterModel());
    window.show();
    if (!photos.empty()) {
        window.showWorkspace(&window.count());
        window.count().take(photos);
    }
    return QApplication::exec() == 0;
}

} // namespace chainlook
