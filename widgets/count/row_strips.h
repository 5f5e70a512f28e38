#pragma once

#include "dataset/geometry/straight_row.h"
#include "widgets/canvas/photo_image.h"

#include <QWidget>

namespace chainlook {

/// A photo's rows, straightened and enlarged, wrapped like text, numbered and bracketed in fives.
class RowStrips : public QWidget {
    Q_OBJECT
public:
    /// `gapsAcross` is how many gaps a line should hold, and `leastPitch` how few pixels one may take.
    RowStrips(int gapsAcross, int leastPitch);

    /// Lays the rows out. Later changes of the marks leave the pictures where they are, under the hand.
    void setPhoto(PhotoImage image, const Chains& chains, const std::vector<Doubt>& doubts);
    /// `types` is empty, or has an entry for each mark.
    void setMarks(const Chains& chains, const std::vector<Doubt>& doubts, std::vector<std::string> types = {});
    /// Frames this place of the photo.
    void setCurrent(std::optional<Point> place);
    /// Where a place of the photo is shown.
    [[nodiscard]] QPointF toWidget(Point inPhoto) const;
    /// In a scroll area that a finger can drag.
    QWidget* scrolling();

signals:
    /// `number` is that of the mark there, or 0.
    void tapped(chainlook::Point inPhoto, int number);
    void numberTapped(int number);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Located {
        size_t row = 0;
        Point at; ///< In the row's coordinates.
    };
    struct Piece {
        size_t row = 0;
        double from = 0;
        double to = 0;
        QRect picture;
        QImage pixels;

        [[nodiscard]] bool holds(const Located& place) const {
            return place.row == row && place.at.x >= from && place.at.x < to;
        }
    };

    [[nodiscard]] Located locate(Point inPhoto) const;
    [[nodiscard]] bool isShown(Point inPhoto) const;
    [[nodiscard]] QPointF toWidget(const Piece& piece, Point straight) const;
    void layOut();
    void paintMarks(QPainter& painter, const Piece& piece) const;
    void paintBrackets(QPainter& painter, const Piece& piece) const;

    int m_gapsAcross;
    int m_leastPitch;
    double m_pitch = 1;
    PhotoImage m_image;
    std::vector<StraightRow> m_rows;
    std::vector<Piece> m_pieces;
    Marks m_marks;
    std::vector<Located> m_places;
    std::vector<Located> m_doubts;
    std::vector<std::string> m_types;
    std::optional<Located> m_current;
    QPointF m_pressedAt;
};

} // namespace chainlook
