#include "widgets/common/photo_filter.h"

namespace chainlook {

PhotoFilter::PhotoFilter(PhotoListModel* photos)
    : QSortFilterProxyModel(photos), m_photos(photos), m_accept(isPresent),
      m_before(orderBy(std::mem_fn(&PhotoRecord::id))) {
    QSortFilterProxyModel::setSourceModel(photos);
    QSortFilterProxyModel::sort(0);
}

void PhotoFilter::arrange(Accept accept, Before before) {
    m_accept = std::move(accept);
    m_before = std::move(before);
    invalidate();
}

bool PhotoFilter::filterAcceptsRow(int row, const QModelIndex& /*parent*/) const {
    return m_accept(m_photos->records()[row]);
}

bool PhotoFilter::lessThan(const QModelIndex& left, const QModelIndex& right) const {
    return m_before(m_photos->records()[left.row()], m_photos->records()[right.row()]);
}

} // namespace chainlook
