#pragma once

#include "widgets/common/photo_filter.h"
#include "widgets/common/photo_grid.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

namespace chainlook {

/// The thumbnail grid, with search, filters and order.
class PhotosPage : public QWidget {
public:
    explicit PhotosPage(PhotoListModel* photos);

    [[nodiscard]] PhotoGrid& grid() const { return *m_grid; }
    void focusSearch() const { m_search->setFocus(); }

private:
    void arrange();
    void summarise();

    PhotoFilter* m_filter;
    PhotoGrid* m_grid;
    QLineEdit* m_search;
    QComboBox* m_status;
    QComboBox* m_split;
    QSpinBox* m_fewest;
    QSpinBox* m_most;
    QComboBox* m_order;
    QLabel* m_summary;
};

} // namespace chainlook
