#include "widgets/train/sample_strip.h"

#include "dataset/photos/photo.h"
#include "widgets/canvas/overlay.h"
#include "widgets/common/background.h"
#include "widgets/common/convert.h"
#include "widgets/common/theme.h"

namespace chainlook {

SampleStrip::SampleStrip() {
    setObjectName("samples");
    setMinimumHeight(120);
}

void SampleStrip::follow(const fs::path& list) {
    std::error_code absent;
    const std::pair wanted(list, fs::last_write_time(list, absent));
    if (std::exchange(m_shown, wanted) == wanted) {
        return;
    }
    const auto load = [list, missing = static_cast<bool>(absent)] {
        std::vector<std::pair<Example, QImage>> samples;
        for (const Example& example : missing ? Examples{} : readExamples(list)) {
            samples.emplace_back(example,
                                 toQt(fitWithin(decodePreview(readFile(example.file), example.file, 900).pixels, 900)));
        }
        return samples;
    };
    inBackground(this, load, [this, wanted](const auto& samples) {
        if (m_shown == wanted) {
            m_samples = samples;
            update();
        }
    });
}

void SampleStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::well);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    if (m_samples.empty()) {
        painter.setPen(theme::quiet);
        painter.drawText(rect(), Qt::AlignCenter, "Sample predictions appear after the first validation.");
    }
    const double share = static_cast<double>(width()) / static_cast<double>(std::max<size_t>(m_samples.size(), 1));
    double left = 0;
    for (const auto& [example, image] : m_samples) {
        const QRectF room(std::exchange(left, left + share), 0, share, height());
        QRectF area({}, QSizeF(image.size()).scaled(room.size() - QSizeF(8, 8), Qt::KeepAspectRatio));
        area.moveCenter(room.center());
        painter.drawImage(area, image);
        painter.setClipRect(area);
        paintOverlay(painter, {.chains = example.chains, .doubts = {}, .numbers = false},
                     {area.width() / example.width, toPoint(area.topLeft())}, area);
        painter.setClipping(false);
        const QRectF tag(area.topLeft(), QSizeF(96, 22));
        painter.fillRect(tag, theme::well);
        painter.setPen(theme::text);
        painter.drawText(tag, Qt::AlignCenter, QString("Counted %1").arg(countMarks(example.chains)));
    }
}

} // namespace chainlook
