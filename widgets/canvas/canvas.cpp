#include "widgets/canvas/canvas.h"

#include "dataset/geometry/rings.h"
#include "widgets/common/actions.h"
#include "widgets/common/convert.h"
#include "widgets/common/theme.h"

#include <QPainterPath>

namespace chainlook {
namespace {

constexpr double largestScale = 32;

double scaleToFit(const QRectF& area, QSize size) {
    return std::min(size.width() / area.width(), size.height() / area.height());
}

} // namespace

Canvas::Canvas() {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(320, 240);
    setAccessibleName("Photo with marks");
}

void Canvas::setDocument(Document* document) {
    if (m_document) {
        m_document->disconnect(this);
    }
    m_document = document;
    dropGesture();
    setImage({});
    if (document == nullptr) {
        return;
    }
    // A gesture refers to marks by their places, which an undo or a proposal may have taken away.
    connect(document, &Document::changed, this, &Canvas::dropGesture);
    showPhoto();
}

void Canvas::setImage(PhotoImage image) {
    m_image = std::move(image);
    m_background = {};
    update();
}

void Canvas::setTool(Tool* tool) {
    dropGesture();
    m_tool = tool;
    setCursor(Qt::CrossCursor);
    emit hintChanged(tool->hint());
}

void Canvas::setOptions(const Options& options) {
    if (options.tone != m_options.tone) {
        m_background = {};
    }
    m_options = options;
    update();
}

void Canvas::setPreview(std::optional<Chains> chains) {
    m_preview = std::move(chains);
    update();
}

void Canvas::dropGesture() {
    if (m_tool != nullptr) {
        m_tool->cancel();
    }
    setPreview(std::nullopt);
}

QRectF Canvas::photoArea() const {
    return m_document ? QRectF(0, 0, m_document->photo().file.width, m_document->photo().file.height)
                      : QRectF(0, 0, 1, 1);
}

void Canvas::showPhoto() {
    frame(photoArea());
}

void Canvas::showMarks() {
    frame(areaOfMarks(m_document ? m_document->chains() : Chains{}, photoArea()));
}

void Canvas::frame(const QRectF& area) {
    const double scale = std::min(scaleToFit(area, size()), largestScale);
    setView({scale, toPoint(QRectF(rect()).center() - area.center() * scale)});
    m_framed = area;
}

void Canvas::showPlace(Point at, double size) {
    const double scale = std::clamp(28 / size, m_view.scale, largestScale);
    moveTo({scale, toPoint(QRectF(rect()).center()) - at * scale});
}

void Canvas::zoomBy(double factor, QPointF about) {
    const double scale = std::min(std::max(m_view.scale * factor, scaleToFit(photoArea(), size()) / 2), largestScale);
    moveTo({scale, toPoint(about) - m_view.toPhoto(about) * scale});
}

void Canvas::panBy(QPointF step) {
    moveTo({m_view.scale, m_view.offset + toPoint(step)});
}

void Canvas::moveTo(Viewport view) {
    setView(view);
    emit moved(m_view);
}

void Canvas::setView(Viewport view) {
    // The middle of the canvas stays on the photo, so that it cannot be lost.
    view.offset.x = std::clamp(view.offset.x, width() / 2.0 - photoArea().width() * view.scale, width() / 2.0);
    view.offset.y = std::clamp(view.offset.y, height() / 2.0 - photoArea().height() * view.scale, height() / 2.0);
    m_view = view;
    m_framed.reset();
    m_background = {};
    update();
}

bool Canvas::event(QEvent* event) {
    if (const auto* gesture = dynamic_cast<QNativeGestureEvent*>(event);
        gesture != nullptr && gesture->gestureType() == Qt::ZoomNativeGesture) {
        zoomBy(1 + gesture->value(), gesture->position());
        return true;
    }
    if (event->type() == QEvent::Leave) {
        m_pointer.reset();
        update();
    }
    return QWidget::event(event);
}

void Canvas::paintEvent(QPaintEvent* /*event*/) {
    if (m_background.isNull() || m_background.devicePixelRatio() != devicePixelRatio()) {
        m_background = m_image.render(m_view, size(), devicePixelRatio(), m_options.tone);
    }
    QPainter painter(this);
    painter.drawImage(0, 0, m_background);
    if (!m_document || m_image.isNull()) {
        return;
    }
    paintMarks(painter, m_view, rect(), true);
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_tool != nullptr) {
        m_tool->paint(painter, *this, *m_document);
    }
    if (m_options.loupe && m_pointer) {
        paintLoupe(painter, *m_pointer);
    }
}

void Canvas::paintMarks(QPainter& painter, const Viewport& view, const QRectF& area, bool numbers) const {
    if (!showsMarks()) {
        return;
    }
    paintOverlay(painter,
                 {m_preview ? *m_preview : m_document->chains(), m_document->doubts(), m_document->selection(),
                  m_options.boxes, numbers},
                 view, area);
}

void Canvas::paintLoupe(QPainter& painter, QPointF at) const {
    constexpr int radius = 100;
    constexpr double aside = 1.2 * radius;
    const QRectF glass(0, 0, 2 * radius, 2 * radius);
    const double scale = 3 * m_view.scale;
    const Viewport view{scale, toPoint(glass.center()) - m_view.toPhoto(at) * scale};
    painter.translate(
        at + QPointF(at.x() > width() - aside - radius ? -aside : aside, at.y() < aside + radius ? aside : -aside) -
        glass.center());
    QPainterPath rim;
    rim.addEllipse(glass);
    painter.setClipPath(rim);
    painter.drawImage(0, 0, m_image.render(view, glass.size().toSize(), devicePixelRatio(), m_options.tone));
    paintMarks(painter, view, glass, false);
    painter.setClipping(false);
    painter.setPen(QPen(theme::text, 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(glass);
    painter.drawEllipse(glass.center(), 1, 1);
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) {
    m_background = {};
    if (const std::optional<QRectF> area = m_framed) {
        frame(*area);
    }
}

void Canvas::wheelEvent(QWheelEvent* event) {
    zoomBy(std::pow(1.0016, event->angleDelta().y()), event->position());
}

void Canvas::toTool(void (Tool::*handler)(Canvas&, Document&, const QMouseEvent&), const QMouseEvent& event) {
    // Marks that cannot be seen are not edited.
    if (m_tool != nullptr && m_document && hasImage() && !m_options.hidden) {
        attempt(this, [&] { (m_tool->*handler)(*this, *m_document, event); });
    }
    update();
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    m_pointer = event->position();
    m_panning = event->button() == Qt::MiddleButton || m_spaceHeld || m_options.hidden;
    if (!m_panning) {
        toTool(&Tool::press, *event);
    }
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF step = event->position() - m_pointer.value_or(event->position());
    m_pointer = event->position();
    if (m_panning) {
        panBy(step);
    } else {
        toTool(&Tool::move, *event);
    }
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (!std::exchange(m_panning, false)) {
        toTool(&Tool::release, *event);
    }
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    bool used = true;
    if (event->key() == Qt::Key_H) {
        m_hideHeld = true;
    } else if (event->key() == Qt::Key_Space) {
        m_spaceHeld = true;
    } else {
        attempt(this, [&] { used = m_tool != nullptr && m_document && m_tool->key(*this, *m_document, *event); });
    }
    event->setAccepted(used);
    update();
}

void Canvas::keyReleaseEvent(QKeyEvent* event) {
    if (event->isAutoRepeat()) {
        return;
    }
    m_hideHeld = m_hideHeld && event->key() != Qt::Key_H;
    m_spaceHeld = m_spaceHeld && event->key() != Qt::Key_Space;
    update();
}

void Canvas::focusOutEvent(QFocusEvent* /*event*/) {
    m_hideHeld = m_spaceHeld = false;
    update();
}

} // namespace chainlook
