#pragma once

#include "widgets/common/photo_list_model.h"

#include <QSortFilterProxyModel>

namespace chainlook {

/// Some of a list's photos, in some order. It follows their changes.
class PhotoFilter : public QSortFilterProxyModel {
public:
    using Accept = std::function<bool(const PhotoRecord&)>;
    using Before = std::function<bool(const PhotoRecord&, const PhotoRecord&)>;

    /// At first it shows all that are not removed, in the order in which they were added.
    explicit PhotoFilter(PhotoListModel* photos);

    [[nodiscard]] const PhotoListModel& source() const { return *m_photos; }
    void arrange(Accept accept, Before before);
    [[nodiscard]] const PhotoRecord& record(int row) const {
        return m_photos->records()[mapToSource(index(row, 0)).row()];
    }
    /// Invalid if the photo is not shown.
    [[nodiscard]] QModelIndex indexOf(PhotoId id) const { return mapFromSource(m_photos->indexOf(id)); }

protected:
    [[nodiscard]] bool filterAcceptsRow(int row, const QModelIndex& parent) const override;
    [[nodiscard]] bool lessThan(const QModelIndex& left, const QModelIndex& right) const override;

private:
    PhotoListModel* m_photos;
    Accept m_accept;
    Before m_before;
};

inline bool isPresent(const PhotoRecord& photo) {
    return !photo.removed;
}

/// An order by whatever `key` gives for a photo, least first.
template <typename Key>
PhotoFilter::Before orderBy(Key key) {
    return [key](const PhotoRecord& a, const PhotoRecord& b) { return key(a) < key(b); };
}

} // namespace chainlook
