#pragma once

#include "dataset/store/records.h"

#include <QListView>

namespace chainlook {

/// Cards for the photos of a `PhotoListModel`, or of a proxy of one: thumbnail, count, name and status.
class PhotoGrid : public QListView {
    Q_OBJECT

public:
    PhotoGrid(QAbstractItemModel* photos, int cardWidth);

    /// Makes it one card wide, as a strip beside a canvas.
    void makeStrip();
    [[nodiscard]] std::vector<PhotoId> selectedPhotos() const;

signals:
    void photoClicked(chainlook::PhotoId id);
    void photoOpened(chainlook::PhotoId id);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    int m_cardWidth;
};

} // namespace chainlook
