#pragma once

#include "widgets/common/photo_filter.h"
#include "widgets/common/photo_grid.h"

#include <QLabel>

namespace chainlook {

/// One split: its size, a histogram of its counts, and its photos, which can be dragged to another column.
class SplitColumn : public QWidget {
    Q_OBJECT

public:
    SplitColumn(PhotoListModel* photos, Split split);

    [[nodiscard]] PhotoGrid& grid() const { return *m_grid; }

signals:
    void photosDropped(const std::vector<chainlook::PhotoId>& photos);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    class Histogram;

    void refresh();

    Split m_split;
    PhotoFilter* m_filter;
    PhotoGrid* m_grid;
    QLabel* m_title;
    Histogram* m_histogram;
};

} // namespace chainlook
