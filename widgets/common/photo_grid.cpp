#include "widgets/common/photo_grid.h"

#include "widgets/common/convert.h"
#include "widgets/common/photo_list_model.h"
#include "widgets/common/theme.h"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace chainlook {
namespace {

class CardDelegate : public QStyledItemDelegate {
public:
    CardDelegate(QSize size, QObject* parent) : QStyledItemDelegate(parent), m_size(size) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return m_size;
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const PhotoRecord& record = PhotoListModel::recordAt(index);
        const int line = option.fontMetrics.height();
        const QRect card = option.rect.adjusted(3, 3, -3, -3);
        const QRect picture = card.adjusted(5, 5, -5, -2 * line - 9);
        painter->save();
        painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        painter->setPen(selected ? QPen(theme::accent) : Qt::NoPen);
        painter->setBrush(selected ? theme::selection : theme::panel.lighter(115));
        painter->drawRoundedRect(card, 6, 6);
        if (const auto thumbnail = index.data(Qt::DecorationRole).value<QPixmap>(); !thumbnail.isNull()) {
            QRect fitted({}, thumbnail.size().scaled(picture.size(), Qt::KeepAspectRatio));
            fitted.moveCenter(picture.center());
            painter->drawPixmap(fitted, thumbnail);
        }

        const QRect first(picture.left(), picture.bottom() + 5, picture.width(), line);
        const QRect second = first.translated(0, line);
        painter->setPen(theme::text);
        painter->drawText(first, Qt::TextSingleLine,
                          option.fontMetrics.elidedText(toQt(record.file.name), Qt::ElideMiddle, first.width()));
        const bool doubtful = record.status == Status::Proposed && record.doubts > 0;
        painter->setPen(doubtful ? theme::doubt : theme::quiet);
        painter->drawText(second, Qt::AlignLeft,
                          (doubtful ? "doubtful" : toQt(nameOf(record.status))) +
                              (record.split == Split::None ? "" : " · " + toQt(nameOf(record.split))));
        QFont bold = option.font;
        bold.setBold(true);
        painter->setFont(bold);
        painter->setPen(theme::text);
        painter->drawText(second, Qt::AlignRight,
                          record.status == Status::Unlabelled ? "" : QString::number(record.marks));
        painter->restore();
    }

private:
    QSize m_size;
};

} // namespace

PhotoGrid::PhotoGrid(QAbstractItemModel* photos, int cardWidth) {
    const QSize card(cardWidth, (cardWidth - 16) * 2 / 3 + 2 * fontMetrics().height() + 20);
    setItemDelegate(new CardDelegate(card, this));
    setGridSize(card);
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setUniformItemSizes(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSelectionMode(ExtendedSelection);
    QListView::setModel(photos);
    verticalScrollBar()->setSingleStep(card.height() / 5);
    connect(this, &QListView::clicked, this,
            [this](const QModelIndex& index) { emit photoClicked(PhotoListModel::recordAt(index).id); });
    connect(this, &QListView::activated, this,
            [this](const QModelIndex& index) { emit photoOpened(PhotoListModel::recordAt(index).id); });
}

void PhotoGrid::makeStrip() {
    setFlow(TopToBottom);
    setWrapping(false);
    setSelectionMode(SingleSelection);
    setFocusPolicy(Qt::NoFocus);
    setFixedWidth(gridSize().width() + verticalScrollBar()->sizeHint().width());
}

std::vector<PhotoId> PhotoGrid::selectedPhotos() const {
    std::vector<PhotoId> ids;
    for (const QModelIndex& index : selectionModel()->selectedIndexes()) {
        ids.push_back(PhotoListModel::recordAt(index).id);
    }
    return ids;
}

} // namespace chainlook
