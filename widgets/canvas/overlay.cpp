#include "widgets/canvas/overlay.h"

#include "dataset/geometry/rings.h"
#include "widgets/common/convert.h"
#include "widgets/common/theme.h"

#include <QPixmapCache>

namespace chainlook {
namespace {

/// Numbers stand this many ring widths from their marks, which is just clear of a ring.
constexpr double numberDistance = 4.6;

double circleRadius(const Mark& mark, const Viewport& view) {
    return std::round(std::clamp(0.36 * ringOf(mark).width * view.scale, 2.0, 9.0));
}

/// Copying a picture of a circle is many times quicker than stroking one.
QPixmap circleSprite(double radius, double pixelRatio) {
    const QString key = QString("mark %1 %2").arg(radius).arg(pixelRatio);
    QPixmap sprite;
    if (QPixmapCache::find(key, &sprite)) {
        return sprite;
    }
    const int side = qCeil((2 * radius + 4) * pixelRatio);
    sprite = QPixmap(side, side);
    sprite.setDevicePixelRatio(pixelRatio);
    sprite.fill(Qt::transparent);
    QPainter painter(&sprite);
    painter.setRenderHint(QPainter::Antialiasing);
    withHalo(painter, theme::accent, 1.6,
             [&] { painter.drawEllipse(QPointF(side, side) / (2 * pixelRatio), radius, radius); });
    painter.end();
    QPixmapCache::insert(key, sprite);
    return sprite;
}

void paintMarks(QPainter& painter, const Overlay& overlay, const Viewport& view, const QRectF& area) {
    QList<QLineF> links;
    QList<QLineF> sides;
    std::map<double, QList<QPointF>> circles;
    for (const Chain& chain : overlay.chains) {
        for (size_t i = 0; i < chain.size(); ++i) {
            const QRectF box = view.toScreen(chain[i]);
            const double radius = circleRadius(chain[i], view);
            const QPointF next = view.toScreen(chain[std::min(i + 1, chain.size() - 1)].centre);
            if (!area.intersects(box.united(QRectF(next, QSizeF(1, 1))).adjusted(-radius, -radius, radius, radius))) {
                continue;
            }
            const bool asBox = (overlay.boxes || isElongated(chain[i])) && std::max(box.width(), box.height()) >= 7;
            if (asBox) {
                sides << QLineF(box.topLeft(), box.topRight()) << QLineF(box.topRight(), box.bottomRight())
                      << QLineF(box.bottomRight(), box.bottomLeft()) << QLineF(box.bottomLeft(), box.topLeft());
            } else {
                circles[radius] << box.center();
            }
            // A link stops at its marks' rims.
            const double rim = asBox ? std::min(box.width(), box.height()) / 2 : radius;
            if (const QLineF link(box.center(), next); link.length() > 2 * rim + 2) {
                links << QLineF(link.pointAt(rim / link.length()), link.pointAt(1 - rim / link.length()));
            }
        }
    }
    withHalo(painter, theme::accent, 1.2, [&] { painter.drawLines(links + sides); });
    for (const auto& [radius, places] : circles) {
        const QPixmap sprite = circleSprite(radius, painter.device()->devicePixelRatio());
        const QPointF half = QRectF({}, sprite.deviceIndependentSize()).center();
        for (const QPointF& place : places) {
            painter.drawPixmap(place - half, sprite);
        }
    }
    for (const MarkPlace place : overlay.selection) {
        const Mark& mark = overlay.chains[place.chain][place.index];
        const QRectF box = view.toScreen(mark);
        const double radius = circleRadius(mark, view) + 3;
        withHalo(painter, Qt::white, 2, [&] {
            if (overlay.boxes && box.width() > 2 * radius) {
                painter.drawRect(box);
            } else {
                painter.drawEllipse(box.center(), radius, radius);
            }
        });
    }
}

struct Tag {
    int number = 0;
    QPointF from;
    QPointF away; ///< The unit vector from the mark to its number.
    double reach = 0;
    int rank = 0; ///< Lower ranks are placed first.
};

std::vector<Tag> tagsFor(const Overlay& overlay, const Viewport& view, const QRectF& area) {
    std::vector<Tag> tags;
    int number = 0;
    for (const Chain& chain : overlay.chains) {
        const Point whole = perpendicular(chainDirection(chain, 0, chain.size()));
        const double side = whole.y - 0.2 * whole.x > 0 ? -1 : 1;
        for (size_t i = 0; i < chain.size(); ++i) {
            const Mark& mark = chain[i];
            const Ring ring = ringOf(mark);
            ++number;
            if (!area.contains(view.toScreen(mark.centre))) {
                continue;
            }
            const Point across =
                chain.size() < 4 && mark.ring ? heading(ring.angle) : perpendicular(chainDirection(chain, i, 8));
            const Point away = across * (dot(across, whole) * side < 0 ? -1 : 1);
            const double pastBox = (std::abs(away.x) * mark.w + std::abs(away.y) * mark.h) / 2 * view.scale;
            const double pastRing = isElongated(mark) ? 0 : std::min(numberDistance * ring.width * view.scale, 150.0);
            const int inRow = number % 5 == 0 ? 1 : 2;
            tags.push_back({number, view.toScreen(mark.centre), toQt(away), std::max(pastBox, pastRing) + 12,
                            i == 0 || i + 1 == chain.size() ? 0 : inRow});
        }
    }
    std::ranges::stable_sort(tags, {}, &Tag::rank);
    return tags;
}

void paintNumbers(QPainter& painter, const Overlay& overlay, const Viewport& view, const QRectF& area) {
    constexpr size_t mostTags = 160;
    QFont font = painter.font();
    font.setPixelSize(12);
    font.setBold(true);
    painter.setFont(font);
    const double digit = painter.fontMetrics().horizontalAdvance('0');
    std::vector<std::pair<Tag, QRectF>> placed;
    const auto place = [&](const Tag& tag, double further) {
        QRectF box(0, 0, std::max(18.0, digit * static_cast<double>(QString::number(tag.number).size()) + 7), 17);
        box.moveCenter(tag.from + tag.away * (tag.reach + further));
        if (!area.contains(box)) {
            box.moveCenter(tag.from - tag.away * (tag.reach + further));
        }
        if (std::ranges::any_of(placed, [&](const auto& other) { return other.second.intersects(box); })) {
            return false;
        }
        placed.emplace_back(tag, box);
        return true;
    };
    const std::vector<Tag> tags = tagsFor(overlay, view, area);
    size_t landmarks = 0;
    size_t leftOut = 0;
    for (const Tag& tag : tags) {
        if (placed.size() == mostTags || (tag.rank == 2 && tags.size() > mostTags)) {
            break;
        }
        const bool found = place(tag, 0) || place(tag, 26);
        landmarks = tag.rank < 2 ? placed.size() : landmarks;
        leftOut += found ? 0 : 1;
    }
    // Numbers with many holes among them are harder to follow than the fives alone.
    if (6 * leftOut > tags.size() + 12) {
        placed.resize(landmarks);
    }

    painter.setPen(QPen(QColor(255, 255, 255, 150), 1));
    for (const auto& [tag, box] : placed) {
        painter.drawLine(QLineF(tag.from, box.center()).pointAt(0.25), box.center());
    }
    for (const auto& [tag, box] : placed) {
        const bool fifth = tag.number % 5 == 0;
        painter.setPen(Qt::NoPen);
        painter.setBrush(fifth ? theme::accent : theme::well);
        painter.drawRoundedRect(box, 5, 5);
        painter.setPen(fifth ? theme::well : theme::text);
        painter.drawText(box, Qt::AlignCenter, QString::number(tag.number));
    }
}

} // namespace

void paintOverlay(QPainter& painter, const Overlay& overlay, const Viewport& view, const QRectF& area) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    paintMarks(painter, overlay, view, area);
    if (overlay.numbers) {
        paintNumbers(painter, overlay, view, area);
    }
    for (const Doubt& doubt : overlay.doubts) {
        const double r = std::clamp(doubt.size * view.scale, 10.0, 44.0);
        const QPolygonF diamond = QPolygonF({{r, 0}, {0, r}, {-r, 0}, {0, -r}}).translated(view.toScreen(doubt.at));
        if (area.intersects(diamond.boundingRect())) {
            withHalo(painter, theme::doubt, 2, [&] { painter.drawPolygon(diamond); });
        }
    }
    painter.restore();
}

QRectF areaOfMarks(const Chains& chains, const QRectF& photo) {
    QRectF area;
    for (const Mark& mark : flatten(chains)) {
        const double margin = 10 * ringOf(mark).width + length(ringOf(mark).reach);
        area |= boxOf(mark).adjusted(-margin, -margin, margin, margin);
    }
    area &= photo;
    return area.isEmpty() ? photo : area;
}

QImage overlaidPhoto(QImage photo, const Proposal& proposal) {
    const double ratio = std::max(1.0, std::max(photo.width(), photo.height()) / 1500.0);
    photo.setDevicePixelRatio(ratio);
    QPainter painter(&photo);
    paintOverlay(painter, {proposal.chains, proposal.doubts}, {.scale = 1 / ratio},
                 QRectF({}, photo.deviceIndependentSize()));
    QFont font = painter.font();
    font.setPixelSize(28);
    font.setBold(true);
    painter.setFont(font);
    const QString text =
        QString::number(countMarks(proposal.chains)) + (proposal.needsReview() ? " · needs review" : "");
    const QRectF box(0, 0, painter.fontMetrics().horizontalAdvance(text) + 24, 44);
    painter.fillRect(box, theme::well);
    painter.setPen(proposal.needsReview() ? theme::doubt : theme::text);
    painter.drawText(box, Qt::AlignCenter, text);
    painter.end();
    return photo;
}

} // namespace chainlook
