#pragma once

#include <QWidget>

namespace chainlook {

struct Chart {
    QString title;
    QString xTitle;
    QList<QPointF> points;
    bool joined = false;
    bool diagonal = false; ///< Whether both axes share a range, with a line where they are equal.
    QList<double> spreads; ///< Error bars, one a point.
    QStringList xNames;    ///< In place of numbers, for points at x = 0, 1, 2 and so on.
    std::optional<double> xEnd;
};

/// Any thread may call it.
QImage chartImage(const Chart& chart, QSize size);

/// Shows a chart, whose points can be clicked.
class Plot : public QWidget {
    Q_OBJECT

public:
    Plot();
    void setChart(Chart chart);
    [[nodiscard]] const Chart& chart() const { return m_chart; }
    [[nodiscard]] QPointF placeOf(qsizetype point) const;

signals:
    /// Of points that coincide, each click names the next.
    void pointClicked(int point);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    Chart m_chart;
    int m_clicks = 0;
};

} // namespace chainlook
