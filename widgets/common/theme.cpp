#include "widgets/common/theme.h"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>

namespace chainlook::theme {

namespace {

/// Fusion greys disabled icons, which does not show on icons that are grey already.
class FadingStyle : public QProxyStyle {
public:
    FadingStyle() : QProxyStyle("Fusion") {}

    [[nodiscard]] QPixmap generatedIconPixmap(QIcon::Mode mode, const QPixmap& pixmap,
                                              const QStyleOption* /*option*/) const override {
        QPixmap result = pixmap;
        QPainter painter(&result);
        painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
        painter.fillRect(result.rect(), QColor(0, 0, 0, mode == QIcon::Disabled ? 80 : 255));
        painter.end();
        return result;
    }
};

} // namespace

void apply() {
    QApplication::setStyle(new FadingStyle);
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
