#pragma once

#include "dataset/geometry/chain_edits.h"
#include "widgets/canvas/tool.h"

namespace chainlook {

/// Adds, picks, moves and removes marks. Marks are picked by their centres, so the tiniest are easy to hit.
class MarkTool : public Tool {
public:
    /// With `Points`, dragging the photo pans it. With `Boxes`, that draws a box, and boxes can be resized.
    enum class Mode : uint8_t { Points, Boxes };

    explicit MarkTool(Mode mode) : m_mode(mode) {}

    [[nodiscard]] QString hint() const override;
    void press(Canvas& canvas, Document& document, const QMouseEvent& event) override;
    void move(Canvas& canvas, Document& document, const QMouseEvent& event) override;
    void release(Canvas& canvas, Document& document, const QMouseEvent& event) override;
    bool key(Canvas& canvas, Document& document, const QKeyEvent& event) override;
    void cancel() override { m_gesture = Gesture::None; }
    void paint(QPainter& painter, const Canvas& canvas, const Document& document) const override;

private:
    enum class Gesture : uint8_t { None, Add, Move, Resize, Band };

    /// If `at` is on a corner handle of the selected box: the opposite corner, in the photo.
    [[nodiscard]] std::optional<Point> anchorOfHandle(const Canvas& canvas, const Document& document, QPointF at) const;
    [[nodiscard]] QList<QPointF> handles(const Canvas& canvas, const Document& document) const;
    void add(const Canvas& canvas, Document& document) const;
    void selectBand(Document& document) const;
    [[nodiscard]] Chains resized(const Document& document) const;

    Mode m_mode;
    Gesture m_gesture = Gesture::None;
    QPointF m_pressedAt; ///< On the screen.
    QPointF m_lastAt;
    bool m_dragged = false;
    Point m_from; ///< In the photo.
    Point m_to;
};

} // namespace chainlook
