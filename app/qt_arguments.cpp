#include "app/qt_arguments.h"

#include <QGuiApplication>

namespace chainlook {

std::unique_ptr<QCoreApplication> QtArguments::application(bool paints) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    return paints ? std::make_unique<QGuiApplication>(count(), values())
                  : std::make_unique<QCoreApplication>(count(), values());
}

} // namespace chainlook
