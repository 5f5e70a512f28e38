#include "widgets/canvas/mark_tool.h"

#include "dataset/geometry/rings.h"
#include "widgets/canvas/canvas.h"
#include "widgets/common/convert.h"
#include "widgets/common/theme.h"

namespace chainlook {
namespace {

// In screen pixels.
constexpr double dragThreshold = 4;
constexpr double handleRadius = 4;
constexpr double smallestResizable = 22;

/// The reach is at most half a ring width where the zoom allows, so that a missed ring between two marks can be
/// clicked.
std::optional<MarkPlace> pick(const Canvas& canvas, const Document& document, QPointF at, bool generous) {
    const Viewport& view = canvas.view();
    const std::optional<MarkPlace> nearest = nearestMark(document.chains(), view.toPhoto(at), 20 / view.scale);
    if (!nearest || generous) {
        return nearest;
    }
    const Mark& mark = document.chains()[nearest->chain][nearest->index];
    return QLineF(at, view.toScreen(mark.centre)).length() <=
                   std::clamp(0.5 * ringOf(mark).width * view.scale, 5.0, 16.0)
               ? nearest
               : std::nullopt;
}

/// The chains with the selection shifted, in the order as it is.
Chains shifted(const Document& document, Point by) {
    Chains chains = document.chains();
    for (const MarkPlace place : document.selection()) {
        Mark& mark = chains[place.chain][place.index];
        mark.centre = document.nearestOnPhoto(mark.centre + by);
        mark.score = 1;
    }
    return chains;
}

void moveSelection(Document& document, Point by) {
    if (document.selection().size() != 1) {
        document.edit("Move marks", shifted(document, by), document.selection());
        return;
    }
    Chains chains = document.chains();
    const MarkPlace from = *document.selection().begin();
    const MarkPlace to = moveMark(chains, from, document.nearestOnPhoto(chains[from.chain][from.index].centre + by));
    document.edit("Move mark", std::move(chains), {to});
}

Mark boxBetween(Point a, Point b) {
    return {.centre = midpoint(a, b), .w = std::max(std::abs(a.x - b.x), 1.0), .h = std::max(std::abs(a.y - b.y), 1.0)};
}

} // namespace

QString MarkTool::hint() const {
    return m_mode == Mode::Points ? "Click to add a mark · drag one to move it · right-click to remove · scroll to "
                                    "zoom · drag the photo to pan · hold H to hide"
                                  : "Click to stamp a box · drag to draw one · Shift+drag to select · right-click to "
                                    "remove · Space+drag to pan · hold H to hide";
}

void MarkTool::press(Canvas& canvas, Document& document, const QMouseEvent& event) {
    const bool removing = event.button() == Qt::RightButton;
    const std::optional<MarkPlace> picked = pick(canvas, document, event.position(), removing);
    if (removing && picked) {
        Chains chains = document.chains();
        removeMarks(chains, {*picked});
        document.edit("Remove mark", std::move(chains));
    }
    if (event.button() != Qt::LeftButton) {
        return;
    }
    m_pressedAt = m_lastAt = event.position();
    m_from = m_to = canvas.view().toPhoto(event.position());
    m_dragged = false;
    if (const std::optional<Point> anchor = anchorOfHandle(canvas, document, event.position())) {
        m_from = *anchor;
        m_gesture = Gesture::Resize;
    } else if (event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier)) {
        Selection selection = document.selection();
        if (picked && selection.erase(*picked) == 0) {
            selection.insert(*picked);
        }
        document.select(std::move(selection));
        m_gesture = Gesture::Band;
    } else if (picked) {
        if (!document.selection().contains(*picked)) {
            document.select({*picked});
        }
        m_gesture = Gesture::Move;
    } else {
        m_gesture = Gesture::Add;
    }
}

void MarkTool::move(Canvas& canvas, Document& document, const QMouseEvent& event) {
    if (m_gesture == Gesture::None) {
        const Qt::CursorShape overMark =
            pick(canvas, document, event.position(), false) ? Qt::SizeAllCursor : Qt::CrossCursor;
        canvas.setCursor(anchorOfHandle(canvas, document, event.position()) ? Qt::SizeFDiagCursor : overMark);
        return;
    }
    m_dragged = m_dragged || QLineF(m_pressedAt, event.position()).length() > dragThreshold;
    if (!m_dragged) {
        return;
    }
    m_to = canvas.view().toPhoto(event.position());
    if (m_gesture == Gesture::Move) {
        canvas.setPreview(shifted(document, m_to - m_from));
    } else if (m_gesture == Gesture::Resize) {
        canvas.setPreview(resized(document));
    } else if (m_gesture == Gesture::Add && m_mode == Mode::Points) {
        canvas.panBy(event.position() - m_lastAt);
    }
    m_lastAt = event.position();
}

void MarkTool::release(Canvas& canvas, Document& document, const QMouseEvent& event) {
    if (event.button() != Qt::LeftButton) {
        return;
    }
    move(canvas, document, event);
    canvas.setPreview(std::nullopt);
    const Gesture gesture = std::exchange(m_gesture, Gesture::None);
    if (gesture == Gesture::Add) {
        add(canvas, document);
    } else if (gesture == Gesture::Move && m_dragged) {
        moveSelection(document, m_to - m_from);
    } else if (gesture == Gesture::Resize && m_dragged) {
        document.edit("Resize mark", resized(document), document.selection());
    } else if (gesture == Gesture::Band && m_dragged) {
        selectBand(document);
    }
}

void MarkTool::add(const Canvas& canvas, Document& document) const {
    if (m_dragged ? m_mode == Mode::Points : document.nearestOnPhoto(m_from) != m_from) {
        return;
    }
    Chains chains = document.chains();
    const Mark mark = m_dragged ? boxBetween(document.nearestOnPhoto(m_from), document.nearestOnPhoto(m_to))
                                : stampMark(chains, m_from, 12 / canvas.view().scale);
    const MarkPlace place = bestPlace(chains, mark);
    insertMark(chains, place, mark);
    document.edit("Add mark", std::move(chains), {place});
}

void MarkTool::selectBand(Document& document) const {
    const QRectF band = boxOf(boxBetween(m_from, m_to));
    Selection selection = document.selection();
    for (int c = 0; c < std::ssize(document.chains()); ++c) {
        for (int i = 0; i < std::ssize(document.chains()[c]); ++i) {
            if (band.contains(toQt(document.chains()[c][i].centre))) {
                selection.insert({c, i});
            }
        }
    }
    document.select(std::move(selection));
}

Chains MarkTool::resized(const Document& document) const {
    Chains chains = document.chains();
    const MarkPlace place = *document.selection().begin();
    chains[place.chain][place.index] = boxBetween(m_from, document.nearestOnPhoto(m_to));
    return chains;
}

bool MarkTool::key(Canvas& /*canvas*/, Document& document, const QKeyEvent& event) {
    static const std::map<int, Point> arrows{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    if (event.key() == Qt::Key_Escape) {
        document.select({});
        return true;
    }
    const auto arrow = arrows.find(event.key());
    if (arrow == arrows.end()) {
        return false;
    }
    document.edit("Nudge", shifted(document, arrow->second * (event.modifiers().testFlag(Qt::ShiftModifier) ? 5 : 1)),
                  document.selection(), true);
    return true;
}

QList<QPointF> MarkTool::handles(const Canvas& canvas, const Document& document) const {
    if (m_mode != Mode::Boxes || document.selection().size() != 1) {
        return {};
    }
    const MarkPlace place = *document.selection().begin();
    const QRectF box = canvas.view().toScreen(document.chains()[place.chain][place.index]);
    if (std::max(box.width(), box.height()) < smallestResizable) {
        return {};
    }
    return {box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()};
}

std::optional<Point> MarkTool::anchorOfHandle(const Canvas& canvas, const Document& document, QPointF at) const {
    const QList<QPointF> corners = handles(canvas, document);
    for (qsizetype i = 0; i < corners.size(); ++i) {
        if (QLineF(at, corners[i]).length() <= handleRadius + 2) {
            return canvas.view().toPhoto(corners[(i + 2) % 4]);
        }
    }
    return std::nullopt;
}

void MarkTool::paint(QPainter& painter, const Canvas& canvas, const Document& document) const {
    if (m_gesture == Gesture::None || !m_dragged) {
        painter.setPen(theme::halo);
        painter.setBrush(Qt::white);
        for (const QPointF& corner : handles(canvas, document)) {
            painter.drawEllipse(corner, handleRadius, handleRadius);
        }
    } else if (m_gesture == Gesture::Band || (m_gesture == Gesture::Add && m_mode == Mode::Boxes)) {
        painter.setPen(QPen(Qt::white, 1.2, m_gesture == Gesture::Band ? Qt::DashLine : Qt::SolidLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(canvas.view().toScreen(boxBetween(m_from, m_to)));
    }
}

} // namespace chainlook
