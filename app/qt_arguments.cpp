#include "app/qt_arguments.h"
#include "dataset/files/files.h"

#include <QGuiApplication>

namespace chainlook {

QtArguments::QtArguments() {
    // The libraries of an archive would look for their data where they were built.
    for (const auto& [variable, name] :
         {std::pair("FONTCONFIG_FILE", "bundled/fonts.conf"), std::pair("XKB_CONFIG_ROOT", "bundled/xkb"),
          std::pair("XLOCALEDIR", "bundled/locale")}) {
        if (const fs::path bundled = resourcePath(name); fs::exists(bundled)) {
            qputenv(variable, bundled.c_str());
        }
    }
}

std::unique_ptr<QCoreApplication> QtArguments::application(bool paints) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    return paints ? std::make_unique<QGuiApplication>(count(), values())
                  : std::make_unique<QCoreApplication>(count(), values());
}

} // namespace chainlook
