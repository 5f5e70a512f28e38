#include "widgets/label/row_tool.h"

#include "dataset/geometry/stroke.h"
#include "widgets/canvas/canvas.h"
#include "widgets/common/actions.h"
#include "widgets/common/theme.h"

namespace chainlook {
namespace {

// In screen pixels.
constexpr double pointSpacing = 6;
constexpr double shortestStroke = 12;
constexpr int mostTyped = 2000;
/// A stroke says that there is a row, so the model need be less sure than usual.
constexpr double thresholdShare = 0.8;

} // namespace

RowTool::RowTool(Workbench& bench) : m_bench(bench) {
    connect(&bench.worker(), &WorkerClient::replied, this, &RowTool::finish);
}

QString RowTool::hint() const {
    return "Draw along a row to mark each handle on it · type a number first to get exactly that many · Space+drag to "
           "pan";
}

void RowTool::press(Canvas& canvas, Document& document, const QMouseEvent& event) {
    if (event.button() == Qt::LeftButton) {
        m_points = {document.nearestOnPhoto(canvas.view().toPhoto(event.position()))};
    }
}

void RowTool::move(Canvas& canvas, Document& document, const QMouseEvent& event) {
    const Point at = document.nearestOnPhoto(canvas.view().toPhoto(event.position()));
    const double least = event.type() == QEvent::MouseButtonRelease ? 1 : pointSpacing;
    if (!m_points.empty() && distance(at, m_points.back()) * canvas.view().scale >= least) {
        m_points.push_back(at);
    }
}

void RowTool::release(Canvas& canvas, Document& document, const QMouseEvent& event) {
    move(canvas, document, event);
    const std::vector<Point> points = std::exchange(m_points, {});
    if (Stroke(points).length() * canvas.view().scale < shortestStroke) {
        return;
    }
    const std::optional<int> count = m_typed > 0 ? std::optional(std::exchange(m_typed, 0)) : std::nullopt;
    const int64_t id =
        m_bench.worker().count({.photo = m_bench.project().shelf().pathOf(document.photo().file), .stroke = points},
                               WorkerClient::Priority::Now);
    m_pending[id] = {&canvas, &document, points, count, count ? 0.7 * Stroke(points).length() / *count : 0};
}

void RowTool::finish(const CountReply& reply) {
    const auto entry = m_pending.extract(reply.id);
    if (entry.empty() || !entry.mapped().document) {
        return;
    }
    const Pending& stroke = entry.mapped();
    stroke.canvas->update();
    attempt(stroke.canvas, [&] {
        // A typed number is spread along the stroke even without the model.
        if (!reply.error.empty() && !stroke.count) {
            throw std::runtime_error(reply.error);
        }
        const Stroke line(stroke.points);
        Chains chains = markRow(stroke.document->chains(), line, flatten(reply.proposal.chains),
                                thresholdShare * reply.threshold, stroke.count, stroke.boxSize);
        if (std::ranges::none_of(flatten(chains), [&](const Mark& mark) { return line.crosses(mark); })) {
            throw std::runtime_error(
                "The model sees no handle along that stroke. Type how many there are, and draw it again.");
        }
        stroke.document->edit("Mark row", std::move(chains));
    });
}

bool RowTool::key(Canvas& /*canvas*/, Document& /*document*/, const QKeyEvent& event) {
    if (event.key() >= Qt::Key_0 && event.key() <= Qt::Key_9) {
        const int longer = 10 * m_typed + (event.key() - Qt::Key_0);
        m_typed = longer <= mostTyped ? longer : m_typed;
    } else if (event.key() == Qt::Key_Escape || event.key() == Qt::Key_Backspace) {
        m_typed = 0;
        cancel();
    } else {
        return false;
    }
    return true;
}

void RowTool::paint(QPainter& painter, const Canvas& canvas, const Document& document) const {
    const auto draw = [&](const std::vector<Point>& points) {
        QPolygonF line;
        for (const Point point : points) {
            line << canvas.view().toScreen(point);
        }
        painter.setPen(QPen(QColor(255, 255, 255, 190), 3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(line);
    };
    draw(m_points);
    for (const auto& [id, pending] : m_pending) {
        if (pending.document == &document) {
            draw(pending.points);
        }
    }
    if (m_typed == 0) {
        return;
    }
    const QRectF badge(canvas.width() / 2.0 - 130, 12, 260, 32);
    painter.setPen(theme::accent);
    painter.setBrush(theme::well);
    painter.drawRoundedRect(badge, 6, 6);
    painter.drawText(badge, Qt::AlignCenter, QString("The next stroke makes %1").arg(m_typed));
}

} // namespace chainlook
