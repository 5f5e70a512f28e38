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
    explicit CardDelegate(QListView* view) : QStyledItemDelegate(view), m_view(view) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return m_view->gridSize();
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
                          option.fontMetrics.elidedText(shortName(record.file.name), Qt::ElideMiddle, first.width()));
        const bool doubtful = record.status == Status::Proposed && record.doubts > 0;
        painter->setPen(doubtful ? theme::doubt : theme::quiet);
        painter->drawText(second, Qt::AlignLeft,
                          (doubtful ? "doubtful" : toQt(nameOf(record.status))) +
                              (record.split == Split::None ? "" : " · " + toQt(nameOf(record.split))));
        QFont bold = option.font;
        bold.setBold(true);
        painter->setFont(bold);
        if (record.status != Status::Unlabelled) {
            const QString count = QString::number(record.marks);
            QRect badge(0, 0, painter->fontMetrics().horizontalAdvance(count) + 12, line + 2);
            badge.moveBottomRight(picture.bottomRight());
            painter->setPen(Qt::NoPen);
            painter->setBrush(theme::well);
            painter->drawRoundedRect(badge, 4, 4);
            painter->setPen(theme::text);
            painter->drawText(badge, Qt::AlignCenter, count);
        }
        painter->restore();
    }

private:
    const QListView* m_view;
};

} // namespace

PhotoGrid::PhotoGrid(QAbstractItemModel* photos, int cardWidth) : m_cardWidth(cardWidth) {
    const QSize card(cardWidth, (cardWidth - 16) * 2 / 3 + 2 * fontMetrics().height() + 20);
    setItemDelegate(new CardDelegate(this));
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

/// Cards widen to fill the row.
void PhotoGrid::resizeEvent(QResizeEvent* event) {
    const int room = width() - verticalScrollBar()->sizeHint().width() - 4;
    if (isWrapping()) {
        setGridSize({std::max(room / std::max(room / m_cardWidth, 1), m_cardWidth), gridSize().height()});
    }
    QListView::resizeEvent(event);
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
