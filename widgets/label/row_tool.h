#pragma once

#include "widgets/canvas/document.h"
#include "widgets/canvas/tool.h"

#include <QPointer>

namespace chainlook {

/// One stroke along a row marks each handle that it crosses, or as many as were typed before the stroke ended.
class RowTool : public QObject, public Tool {
    Q_OBJECT

public:
    explicit RowTool(Workbench& bench);

    [[nodiscard]] QString hint() const override;
    void press(Canvas& canvas, Document& document, const QMouseEvent& event) override;
    void move(Canvas& canvas, Document& document, const QMouseEvent& event) override;
    void release(Canvas& canvas, Document& document, const QMouseEvent& event) override;
    bool key(Canvas& canvas, Document& document, const QKeyEvent& event) override;
    void cancel() override { m_points.clear(); }
    void paint(QPainter& painter, const Canvas& canvas, const Document& document) const override;

private:
    /// A stroke that the model is looking at.
    struct Pending {
        Canvas* canvas = nullptr;
        QPointer<Document> document;
        std::vector<Point> points;
        std::optional<int> count;
        double boxSize = 0;
    };

    void finish(const CountReply& reply);

    Workbench& m_bench;
    std::vector<Point> m_points;
    int m_typed = 0;
    std::map<int64_t, Pending> m_pending;
};

} // namespace chainlook
