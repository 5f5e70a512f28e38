#pragma once

#include <QMouseEvent>
#include <QPainter>

namespace chainlook {

class Canvas;
class Document;

/// Turns the canvas's input into edits. Wheel, middle button and Space are the canvas's own.
class Tool {
public:
    Tool() = default;
    Tool(const Tool&) = delete;
    Tool& operator=(const Tool&) = delete;
    virtual ~Tool() = default;

    [[nodiscard]] virtual QString hint() const = 0;
    virtual void press(Canvas& canvas, Document& document, const QMouseEvent& event) = 0;
    virtual void move(Canvas& canvas, Document& document, const QMouseEvent& event) = 0;
    virtual void release(Canvas& canvas, Document& document, const QMouseEvent& event) = 0;
    /// Returns whether the tool used the key.
    virtual bool key(Canvas& canvas, Document& document, const QKeyEvent& event) = 0;
    /// Drops the gesture under way.
    virtual void cancel() = 0;
    virtual void paint(QPainter& painter, const Canvas& canvas, const Document& document) const = 0;
};

} // namespace chainlook
