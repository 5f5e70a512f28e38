#include "widgets/common/plot.h"

#include "widgets/common/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace chainlook {
namespace {

/// A range that starts and ends on round numbers.
struct Axis {
    double low = 0;
    double high = 1;
    double step = 1;

    Axis(double least, double most) {
        const double rough = (most > least ? most - least : 1) / 4;
        const double unit = std::pow(10, std::floor(std::log10(rough)));
        step = unit * (rough > 5 * unit ? 10 : (rough > 2 * unit ? 5 : 2));
        low = std::floor(least / step) * step;
        high = std::max(std::ceil(most / step) * step, low + step);
    }
    [[nodiscard]] double share(double value) const { return (value - low) / (high - low); }
    [[nodiscard]] int ticks() const { return static_cast<int>(std::lround((high - low) / step)); }
};

struct Frame {
    QRectF area;
    Axis x;
    Axis y;

    [[nodiscard]] QPointF place(QPointF value) const {
        return {area.left() + x.share(value.x()) * area.width(), area.bottom() - y.share(value.y()) * area.height()};
    }
};

Frame frameOf(const Chart& chart, QSize size) {
    QPointF least;
    QPointF most(chart.xEnd.value_or(0), 0);
    for (qsizetype i = 0; i < chart.points.size(); ++i) {
        const QPointF point = chart.points[i];
        least.ry() = std::min(least.y(), point.y() - chart.spreads.value(i));
        most = {std::max(most.x(), point.x()), std::max(most.y(), point.y() + chart.spreads.value(i))};
    }
    if (chart.diagonal) {
        most.rx() = most.ry() = std::max(most.x(), most.y());
    }
    Frame frame{QRectF({}, size).adjusted(48, 32, -18, chart.xTitle.isEmpty() ? -26 : -44),
                {0, most.x()},
                {least.y(), most.y()}};
    if (!chart.xNames.isEmpty()) {
        frame.x.low = -0.5;
        frame.x.high = static_cast<double>(chart.xNames.size()) - 0.5;
    } else if (chart.xEnd) {
        frame.x.high = std::max(most.x(), 1e-9);
    }
    return frame;
}

void paintAxes(QPainter& painter, const Chart& chart, const Frame& frame) {
    const auto below = [&](double x, const QString& text) {
        painter.drawText(QRectF(frame.place({x, 0}).x() - 70, frame.area.bottom() + 4, 140, 18), Qt::AlignCenter, text);
    };
    for (int i = 0; i <= frame.y.ticks(); ++i) {
        const double value = frame.y.low + i * frame.y.step;
        const double y = frame.place({0, value}).y();
        painter.setPen(QColor(255, 255, 255, std::abs(value) < 1e-12 ? 90 : 24));
        painter.drawLine(QLineF(frame.area.left(), y, frame.area.right(), y));
        painter.setPen(theme::quiet);
        painter.drawText(QRectF(0, y - 9, frame.area.left() - 6, 18), Qt::AlignRight | Qt::AlignVCenter,
                         QString::number(std::round(value * 1e9) / 1e9));
    }
    for (int i = 0; chart.xNames.isEmpty() && i * frame.x.step <= frame.x.high * (1 + 1e-9); ++i) {
        below(i * frame.x.step, QString::number(i * frame.x.step));
    }
    for (qsizetype i = 0; i < chart.xNames.size(); ++i) {
        below(static_cast<double>(i), chart.xNames[i]);
    }
    painter.drawText(QRectF(frame.area.left(), frame.area.bottom() + 22, frame.area.width(), 18), Qt::AlignCenter,
                     chart.xTitle);
    if (chart.diagonal) {
        painter.setPen(QPen(theme::quiet, 1, Qt::DashLine));
        painter.drawLine(frame.area.bottomLeft(), frame.area.topRight());
    }
}

void paintChart(QPainter& painter, const Chart& chart, QSize size) {
    painter.fillRect(QRect({}, size), theme::well);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont font = painter.font();
    font.setPixelSize(12);
    painter.setFont(font);
    const Frame frame = frameOf(chart, size);
    paintAxes(painter, chart, frame);
    font.setBold(true);
    painter.setFont(font);
    painter.setPen(theme::text);
    painter.drawText(QRect(10, 4, size.width(), 20), Qt::AlignVCenter, chart.title);

    QPolygonF places;
    painter.setPen(QPen(theme::accent, 1.6));
    for (qsizetype i = 0; i < chart.points.size(); ++i) {
        places << frame.place(chart.points[i]);
        if (const QPointF bar(0, chart.spreads.value(i)); bar.y() > 0) {
            painter.drawLine(frame.place(chart.points[i] - bar), frame.place(chart.points[i] + bar));
        }
    }
    if (chart.joined) {
        painter.drawPolyline(places);
    }
    painter.setBrush(QColor(theme::accent.red(), theme::accent.green(), theme::accent.blue(), 110));
    for (const QPointF place : chart.joined&& places.size() > 14 ? QPolygonF() : places) {
        painter.drawEllipse(place, 3.5, 3.5);
    }
}

} // namespace

QImage chartImage(const Chart& chart, QSize size) {
    QImage image(2 * size, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    QPainter painter(&image);
    paintChart(painter, chart, size);
    painter.end();
    return image;
}

Plot::Plot() {
    setMinimumSize(160, 110);
}

void Plot::setChart(Chart chart) {
    m_chart = std::move(chart);
    setAccessibleName(m_chart.title);
    update();
}

QPointF Plot::placeOf(qsizetype point) const {
    return frameOf(m_chart, size()).place(m_chart.points.at(point));
}

void Plot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintChart(painter, m_chart, size());
}

void Plot::mousePressEvent(QMouseEvent* event) {
    const Frame frame = frameOf(m_chart, size());
    std::vector<int> nearest;
    double least = 12;
    for (int i = 0; i < m_chart.points.size(); ++i) {
        const double far = QLineF(frame.place(m_chart.points[i]), event->position()).length();
        if (far < least) {
            nearest.clear();
            least = far;
        }
        if (far == least) {
            nearest.push_back(i);
        }
    }
    if (!nearest.empty()) {
        emit pointClicked(nearest[m_clicks++ % nearest.size()]);
    }
}

} // namespace chainlook
