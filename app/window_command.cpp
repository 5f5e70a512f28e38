#include "app/commands.h"
#include "app/main_window.h"
#include "app/qt_arguments.h"
#include "widgets/common/theme.h"

#include <QApplication>

namespace chainlook {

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
    MainWindow window(named ? Project::open(paths.front()) : Project::openOrCreate(defaultProjectFolder()),
                      starterModel());
    window.show();
    if (!photos.empty()) {
        window.showWorkspace(&window.count());
        window.count().take(photos);
    }
    return QApplication::exec() == 0;
}

} // namespace chainlook
