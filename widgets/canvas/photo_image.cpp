#include "widgets/canvas/photo_image.h"

#include "dataset/photos/photo.h"
#include "widgets/common/convert.h"
#include "widgets/common/theme.h"

#include <opencv2/imgproc.hpp>

namespace chainlook {
namespace {

void applyTone(QImage& image, const Tone& tone) {
    cv::Mat4b curve(1, 256);
    for (int i = 0; i < 256; ++i) {
        const double lifted = std::pow(i / 255.0, std::exp(-1.2 * tone.brightness));
        const auto value = cv::saturate_cast<uchar>(255 * (0.5 + (lifted - 0.5) * std::exp(tone.contrast)));
        curve(i) = {value, value, value, 255};
    }
    cv::Mat pixels(image.height(), image.width(), CV_8UC4, image.bits(), image.bytesPerLine());
    cv::LUT(pixels, curve, pixels);
}

} // namespace

PhotoImage::PhotoImage(const fs::path& file) {
    cv::Mat level = loadPhoto(file);
    m_levels.push_back(toQt(level));
    while (std::min(level.cols, level.rows) > 400) {
        cv::resize(level({0, 0, level.cols / 2 * 2, level.rows / 2 * 2}), level, level.size() / 2, 0, 0,
                   cv::INTER_AREA);
        m_levels.push_back(toQt(level));
    }
}

int PhotoImage::levelFor(double scale) const {
    return std::clamp(static_cast<int>(std::log2(1 / scale)), 0, static_cast<int>(m_levels.size()) - 1);
}

QImage PhotoImage::sweep(QSize size, double pixelRatio,
                         const std::function<std::pair<Point, Point>(double)>& ends) const {
    QImage picture((QSizeF(size) * pixelRatio).toSize(), QImage::Format_RGB32);
    picture.setDevicePixelRatio(pixelRatio);
    const int level = levelFor(picture.height() / distance(ends(0).first, ends(0).second));
    cv::Mat2f places(picture.height(), picture.width());
    for (int x = 0; x < places.cols; ++x) {
        const auto [top, bottom] = ends((x + 0.5) / pixelRatio);
        for (int y = 0; y < places.rows; ++y) {
            const Point at = (top + (bottom - top) * ((y + 0.5) / places.rows)) * std::ldexp(1.0, -level);
            places(y, x) = {static_cast<float>(at.x - 0.5), static_cast<float>(at.y - 0.5)};
        }
    }
    const QImage& source = m_levels[level];
    cv::remap(cv::Mat(source.height(), source.width(), CV_8UC4, const_cast<uchar*>(source.constBits()),
                      source.bytesPerLine()),
              cv::Mat(places.size(), CV_8UC4, picture.bits(), picture.bytesPerLine()), places, cv::noArray(),
              cv::INTER_LINEAR, cv::BORDER_CONSTANT, {0, 0, 0, 255});
    return picture;
}

QImage PhotoImage::render(const Viewport& view, QSize size, double pixelRatio, const Tone& tone) const {
    QImage picture((QSizeF(size) * pixelRatio).toSize(), QImage::Format_RGB32);
    picture.setDevicePixelRatio(pixelRatio);
    picture.fill(theme::well);
    if (isNull()) {
        return picture;
    }
    const int level = levelFor(view.scale * pixelRatio);
    const double scale = std::ldexp(view.scale, level);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.translate(toQt(view.offset));
    painter.scale(scale, scale);
    painter.drawImage(0, 0, m_levels[level]);
    painter.end();
    if (tone != Tone{}) {
        applyTone(picture, tone);
    }
    return picture;
}

} // namespace chainlook
