#pragma once

#include "dataset/geometry/chain_edits.h"
#include "dataset/geometry/doubt.h"
#include "widgets/common/theme.h"

#include <QPainter>

#include <set>

namespace chainlook {

/// From photo pixels to the painter's.
struct Viewport {
    double scale = 1;
    Point offset;

    [[nodiscard]] QPointF toScreen(Point inPhoto) const {
        return {inPhoto.x * scale + offset.x, inPhoto.y * scale + offset.y};
    }
    [[nodiscard]] QRectF toScreen(const Mark& mark) const {
        return {toScreen(mark.centre - Point{mark.w / 2, mark.h / 2}), QSizeF(mark.w, mark.h) * scale};
    }
    [[nodiscard]] Point toPhoto(QPointF onScreen) const {
        return (Point{onScreen.x(), onScreen.y()} - offset) * (1 / scale);
    }

    friend bool operator==(const Viewport&, const Viewport&) = default;
};

/// Draws twice, a dark halo and then the colour, so that it shows on steel and on cloth.
template <typename Draw>
void withHalo(QPainter& painter, const QColor& colour, double width, const Draw& draw) {
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(theme::halo, width + 1.6, Qt::SolidLine, Qt::FlatCap),
                            QPen(colour, width, Qt::SolidLine, Qt::FlatCap)}) {
        painter.setPen(pen);
        draw();
    }
}

struct Overlay {
    const Chains& chains;
    const std::vector<Doubt>& doubts;
    std::set<MarkPlace> selection;
    bool boxes = false; ///< Marks as their boxes, not as small circles.
    bool numbers = true;
};

/// Paints what lies within `area` of the painter. Lines have one width at any zoom, marks are hollow, and numbers stand
/// beside the row: all of them where there is room, else every fifth.
void paintOverlay(QPainter& painter, const Overlay& overlay, const Viewport& view, const QRectF& area);

/// The part of `photo` that holds the marks, with the rings around them; all of it if there are none.
QRectF areaOfMarks(const Chains& chains, const QRectF& photo);

/// The photo with its overlay and its count, in proportion to its size.
QImage overlaidPhoto(QImage photo, const Proposal& proposal);

} // namespace chainlook
