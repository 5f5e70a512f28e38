#include "widgets/common/theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>

namespace chainlook::theme {

void apply() {
    QApplication::setStyle("Fusion");
    QPalette palette(QColor(0x33, 0x36, 0x3B), panel);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, quiet.darker(140));
    }
    palette.setColor(QPalette::Base, well.lighter(130));
    palette.setColor(QPalette::Highlight, accent.darker(190));
    palette.setColor(QPalette::PlaceholderText, quiet);
    QApplication::setPalette(palette);
    QFont font = QApplication::font();
    font.setPointSizeF(std::max(font.pointSizeF(), 10.0));
    QApplication::setFont(font);
    QApplication::setWindowIcon(icon("chainlook"));
    if (QFile sheet(":/theme.qss"); sheet.open(QIODevice::ReadOnly)) {
        qApp->setStyleSheet(QString::fromUtf8(sheet.readAll()));
    }
}

QIcon icon(const QString& name) {
    return name.isEmpty() ? QIcon() : QIcon(":/icons/" + name + ".svg");
}

} // namespace chainlook::theme
