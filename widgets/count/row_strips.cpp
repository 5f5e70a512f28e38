#include "widgets/count/row_strips.h"

#include "widgets/common/convert.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollArea>
#include <QScroller>

namespace chainlook {

namespace {

// In gaps.
constexpr double halfHeight = 1.55;
constexpr double overlap = 0.6;
constexpr double tapReach = 0.38;

constexpr int margin = 10;
constexpr int groupSize = 5;

void setType(QPainter& painter, double pixels, bool bold) {
    QFont font = painter.font();
    font.setPixelSize(static_cast<int>(pixels));
    font.setBold(bold);
    painter.setFont(font);
}

} // namespace

RowStrips::RowStrips(int gapsAcross, int leastPitch) : m_gapsAcross(gapsAcross), m_leastPitch(leastPitch) {
    setAccessibleName("Straightened rows");
}

QWidget* RowStrips::scrolling() {
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    area->setWidgetResizable(true);
    area->setWidget(this);
    QScroller::grabGesture(area->viewport());
    return area;
}

void RowStrips::setPhoto(PhotoImage image, const Chains& chains, const std::vector<Doubt>& doubts) {
    m_image = std::move(image);
    m_rows.clear();
    m_current.reset();
    for (const Chain& chain : chains) {
        m_rows.emplace_back(chain);
    }
    setMarks(chains, doubts);
    layOut();
}

void RowStrips::setMarks(const Chains& chains, const std::vector<Doubt>& doubts, std::vector<std::string> types) {
    m_marks = flatten(chains);
    m_types = std::move(types);
    // What lies off every row gets a strip of its own.
    const size_t known = m_rows.size();
    Marks wanted = m_marks;
    for (const Doubt& doubt : doubts) {
        wanted.push_back({doubt.at, doubt.size, doubt.size});
    }
    for (const Mark& mark : wanted) {
        if (!isShown(mark.centre)) {
            m_rows.emplace_back(Chain{mark});
        }
    }
    m_places.clear();
    m_doubts.clear();
    for (size_t i = 0; i < wanted.size(); ++i) {
        (i < m_marks.size() ? m_places : m_doubts).push_back(locate(wanted[i].centre));
    }
    if (m_rows.size() > known) {
        layOut();
    }
    update();
}

void RowStrips::setCurrent(std::optional<Point> place) {
    m_current = place && !m_rows.empty() ? std::optional(locate(*place)) : std::nullopt;
    if (auto* area = qobject_cast<QScrollArea*>(parentWidget()->parentWidget()); area != nullptr && place) {
        area->ensureVisible(0, static_cast<int>(toWidget(*place).y()), 0, static_cast<int>(3.2 * m_pitch));
    }
    update();
}

RowStrips::Located RowStrips::locate(Point inPhoto) const {
    Located best;
    double least = std::numeric_limits<double>::max();
    for (size_t row = 0; row < m_rows.size(); ++row) {
        const Point at = m_rows[row].toStraight(inPhoto);
        const double beyond =
            std::max({0.5 - at.x, at.x + 0.5 - m_rows[row].length(), std::abs(at.y) - 2 * halfHeight, 0.0});
        if (const double remoteness = std::abs(at.y) * m_rows[row].unit() + 1e6 * beyond; remoteness < least) {
            least = remoteness;
            best = {row, at};
        }
    }
    return best;
}

bool RowStrips::isShown(Point inPhoto) const {
    const Located place = locate(inPhoto);
    return !m_rows.empty() && place.at.x >= 0.5 && place.at.x <= m_rows[place.row].length() - 0.5 &&
           std::abs(place.at.y) <= 2 * halfHeight;
}

QPointF RowStrips::toWidget(const Piece& piece, Point straight) const {
    // A mark may sit anywhere along its crest, so one far along it is drawn at the edge.
    return {piece.picture.left() + (straight.x - piece.from + overlap) * m_pitch,
            piece.picture.top() + (halfHeight + std::clamp(straight.y, 0.3 - halfHeight, halfHeight - 0.3)) * m_pitch};
}

QPointF RowStrips::toWidget(Point inPhoto) const {
    const Located place = locate(inPhoto);
    const auto piece = std::ranges::find_if(m_pieces, [&](const Piece& one) { return one.holds(place); });
    return piece == m_pieces.end() ? QPointF() : toWidget(*piece, place.at);
}

void RowStrips::layOut() {
    m_pitch = std::max(m_leastPitch, width() / m_gapsAcross);
    const double room = std::max((width() - 2 * margin) / m_pitch - 2 * overlap, 2.0);
    const int lineHeight = static_cast<int>((2 * halfHeight + 1.15) * m_pitch);
    m_pieces.clear();
    QPoint corner(margin, margin);
    for (size_t row = 0; row < m_rows.size(); ++row) {
        double from = 0;
        while (from < m_rows[row].length()) {
            double to = std::min(from + room, m_rows[row].length());
            // Lines break between fives.
            for (size_t i = groupSize; i < m_places.size() && from + room < m_rows[row].length(); i += groupSize) {
                const double between = (m_places[i - 1].at.x + m_places[i].at.x) / 2;
                if (m_places[i - 1].row == row && m_places[i].row == row && between > from + room / 3 &&
                    between < from + room) {
                    to = between;
                }
            }
            const QSize size = (QSizeF(to - from + 2 * overlap, 2 * halfHeight) * m_pitch).toSize();
            if (corner.x() > margin && (from > 0 || corner.x() + size.width() > width() - margin)) {
                corner = {margin, corner.y() + lineHeight};
            }
            m_pieces.push_back({row, from, to, {corner, size}});
            corner.rx() += size.width() + 2 * margin;
            from = to;
        }
    }
    setMinimumHeight(corner.y() + lineHeight);
    update();
}

void RowStrips::resizeEvent(QResizeEvent* event) {
    if (event->size().width() != event->oldSize().width()) {
        layOut();
    }
}

void RowStrips::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::well);
    painter.setRenderHint(QPainter::Antialiasing);
    for (Piece& piece : m_pieces) {
        if (!piece.picture.adjusted(0, 0, 0, static_cast<int>(2 * m_pitch)).intersects(event->rect())) {
            continue;
        }
        const StraightRow& row = m_rows[piece.row];
        if (piece.pixels.isNull() && !m_image.isNull()) {
            piece.pixels = m_image.sweep(piece.picture.size(), devicePixelRatio(), [&](double x) {
                const double along = piece.from - overlap + x / m_pitch;
                return std::pair(row.toPhoto({along, -halfHeight}), row.toPhoto({along, halfHeight}));
            });
        }
        painter.drawImage(piece.picture.topLeft(), piece.pixels);
        // What the next line shows is dimmed.
        const QRectF rim(piece.picture.topLeft(), QSizeF(overlap * m_pitch, piece.picture.height()));
        if (piece.from > 0) {
            painter.fillRect(rim, theme::halo);
        }
        if (piece.to < row.length()) {
            painter.fillRect(rim.translated(piece.picture.width() - rim.width(), 0), theme::halo);
        }
        paintMarks(painter, piece);
        paintBrackets(painter, piece);
    }
}

void RowStrips::paintMarks(QPainter& painter, const Piece& piece) const {
    const double radius = 0.2 * m_pitch;
    const double line = std::max(2.0, 0.05 * m_pitch);
    for (size_t i = 0; i < m_places.size(); ++i) {
        if (piece.holds(m_places[i])) {
            const QPointF at = toWidget(piece, m_places[i].at);
            withHalo(painter, theme::accent, line, [&] {
                if (m_marks[i].byPerson()) {
                    painter.drawRect(QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius));
                } else {
                    painter.drawEllipse(at, radius, radius);
                }
                painter.drawLine(QPointF(at.x(), piece.picture.bottom() - radius),
                                 QPointF(at.x(), piece.picture.bottom()));
            });
        } else if (m_places[i].row != piece.row) {
            // A ring of the next row must not look unmarked.
            if (const Point at = m_rows[piece.row].toStraight(m_marks[i].centre);
                piece.holds({piece.row, at}) && std::abs(at.y) < halfHeight) {
                withHalo(painter, theme::quiet, 1.5,
                         [&] { painter.drawEllipse(toWidget(piece, at), radius / 2, radius / 2); });
            }
        }
    }
    for (const Located& doubt : m_doubts) {
        if (piece.holds(doubt)) {
            const QPointF at = toWidget(piece, doubt.at);
            const double reach = 2.2 * radius;
            withHalo(painter, theme::doubt, line, [&] {
                painter.drawPolygon(QPolygonF(
                    {at + QPointF(reach, 0), at + QPointF(0, reach), at - QPointF(reach, 0), at - QPointF(0, reach)}));
            });
        }
    }
    if (m_current && piece.holds(*m_current)) {
        const QRectF frame(toWidget(piece, m_current->at).x() - m_pitch / 2, piece.picture.top() - 3, m_pitch,
                           piece.picture.height() + 0.5 * m_pitch);
        withHalo(painter, Qt::white, 1.2 * line, [&] { painter.drawRoundedRect(frame, 8, 8); });
    }
}

void RowStrips::paintBrackets(QPainter& painter, const Piece& piece) const {
    const double top = piece.picture.bottom();
    std::map<size_t, QRectF> groups;
    for (size_t i = 0; i < m_places.size(); ++i) {
        if (!piece.holds(m_places[i])) {
            continue;
        }
        const double x = toWidget(piece, m_places[i].at).x();
        const bool fifth = (i + 1) % groupSize == 0 || i + 1 == m_places.size();
        setType(painter, m_pitch * (fifth ? 0.46 : 0.32), fifth);
        painter.setPen(fifth ? theme::text : theme::quiet);
        painter.drawText(QRectF(x - m_pitch, top, 2 * m_pitch, 0.5 * m_pitch), Qt::AlignCenter, QString::number(i + 1));
        groups[i / groupSize] |= QRectF(x - 0.34 * m_pitch, top + 0.44 * m_pitch, 0.68 * m_pitch, 0.14 * m_pitch);

        if (i < m_types.size() && (i == 0 || m_types[i] != m_types[i - 1] || !piece.holds(m_places[i - 1])) &&
            !m_types[i].empty()) {
            size_t last = i;
            while (last + 1 < m_types.size() && m_types[last + 1] == m_types[i] && piece.holds(m_places[last + 1])) {
                ++last;
            }
            const QRectF band(QPointF(x - 0.45 * m_pitch, top + 0.66 * m_pitch),
                              QPointF(toWidget(piece, m_places[last].at).x() + 0.45 * m_pitch, top + 1.04 * m_pitch));
            painter.fillRect(band, theme::selection);
            setType(painter, 0.28 * m_pitch, false);
            painter.setPen(theme::text);
            painter.drawText(
                band, Qt::AlignCenter,
                painter.fontMetrics().elidedText(toQt(m_types[i]), Qt::ElideRight, static_cast<int>(band.width())));
        }
    }
    painter.setPen(QPen(theme::accent, 2));
    for (const auto& [group, span] : groups) {
        painter.drawPolyline(QPolygonF({span.topLeft(), span.bottomLeft(), span.bottomRight(), span.topRight()}));
    }
}

void RowStrips::mousePressEvent(QMouseEvent* event) {
    m_pressedAt = event->globalPosition();
}

void RowStrips::mouseReleaseEvent(QMouseEvent* event) {
    const QPoint at = event->position().toPoint();
    const auto piece = std::ranges::find_if(m_pieces, [&](const Piece& one) {
        return one.picture.adjusted(0, 0, 0, static_cast<int>(m_pitch)).contains(at);
    });
    // A finger that scrolled did not tap.
    if (piece == m_pieces.end() || QLineF(m_pressedAt, event->globalPosition()).length() > 14) {
        return;
    }
    const StraightRow& row = m_rows[piece->row];
    const Point straight{piece->from - overlap + (at.x() - piece->picture.left()) / m_pitch,
                         (at.y() - piece->picture.top()) / m_pitch - halfHeight};
    const bool onPicture = piece->picture.contains(at);
    int number = 0;
    double least = onPicture ? tapReach : 1;
    for (size_t i = 0; i < m_places.size(); ++i) {
        const double apart = m_places[i].row == piece->row
                                 ? std::abs(m_places[i].at.x - straight.x)
                                 : distance(m_marks[i].centre, row.toPhoto(straight)) / row.unit();
        if (apart < least) {
            least = apart;
            number = static_cast<int>(i) + 1;
        }
    }
    if (onPicture) {
        emit tapped(row.toPhoto(straight), number);
    } else if (number > 0) {
        emit numberTapped(number);
    }
}

} // namespace chainlook
