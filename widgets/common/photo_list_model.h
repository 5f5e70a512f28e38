#pragma once

#include "widgets/common/workbench.h"

#include <QAbstractListModel>
#include <QCache>
#include <QPixmap>
#include <QTimer>

#include <unordered_map>

namespace chainlook {

/// The photos of one collection, removed ones too, kept up to date. Thumbnails load in the background when a view first
/// asks for them.
class PhotoListModel : public QAbstractListModel {
    Q_OBJECT

public:
    static constexpr int recordRole = Qt::UserRole;

    PhotoListModel(Workbench& bench, Collection collection, QObject* parent);

    [[nodiscard]] const std::vector<PhotoRecord>& records() const { return m_records; }
    /// Invalid if the photo is not in the list.
    [[nodiscard]] QModelIndex indexOf(PhotoId id) const;
    /// The record behind an index of this model or of a proxy of it.
    static const PhotoRecord& recordAt(const QModelIndex& index);

    /// The photos in a drag that started in a view of such a model.
    static std::vector<PhotoId> photosIn(const QMimeData& drag);

    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    [[nodiscard]] QMimeData* mimeData(const QModelIndexList& indexes) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    void reload();
    void refresh(PhotoId id);
    void loadThumbnails();

    Workbench& m_bench;
    Collection m_collection;
    std::vector<PhotoRecord> m_records;
    std::unordered_map<PhotoId, int> m_rows;
    QCache<PhotoId, QPixmap> m_thumbnails{600};
    mutable std::vector<PhotoId> m_wanted; ///< The latest wish last; it is served first, as it is most likely in view.
    mutable QTimer m_loadSoon;
    bool m_loading = false;
};

} // namespace chainlook
