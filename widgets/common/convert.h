#pragma once

#include "dataset/files/files.h"
#include "dataset/files/text.h"
#include "dataset/geometry/mark.h"

#include <opencv2/core.hpp>

#include <QBuffer>
#include <QDateTime>
#include <QImage>
#include <QMimeData>
#include <QUrl>

/// Between the core's types and Qt's.
namespace chainlook {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text);
}
inline fs::path toPath(const QString& text) {
    return text.toStdString();
}
inline QPointF toQt(Point point) {
    return {point.x, point.y};
}
inline Point toPoint(QPointF point) {
    return {point.x(), point.y()};
}
inline QRectF boxOf(const Mark& mark) {
    return {mark.centre.x - mark.w / 2, mark.centre.y - mark.h / 2, mark.w, mark.h};
}

/// A copy, in the format that Qt paints fastest.
inline QImage toQt(const cv::Mat& bgr) {
    return QImage(bgr.data, bgr.cols, bgr.rows, static_cast<qsizetype>(bgr.step), QImage::Format_BGR888)
        .convertToFormat(QImage::Format_RGB32);
}

inline QByteArray encodeImage(const QImage& image, const char* format, int quality = 88) {
    QBuffer buffer;
    image.save(&buffer, format, quality);
    return buffer.data();
}

inline std::vector<fs::path> localFiles(const QMimeData& data) {
    std::vector<fs::path> files;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) {
            files.push_back(toPath(url.toLocalFile()));
        }
    }
    return files;
}

/// Without the hash that Roboflow appends, which would be all that a cut-off name shows.
inline QString shortName(std::string_view name) {
    return toQt(name.substr(0, name.find(".rf.")));
}

inline QString localTime(std::string_view iso) {
    return QDateTime::fromString(toQt(iso), Qt::ISODate).toLocalTime().toString("d MMM yyyy, HH:mm");
}

} // namespace chainlook
