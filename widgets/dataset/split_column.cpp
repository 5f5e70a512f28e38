#include "widgets/dataset/split_column.h"

#include "widgets/common/convert.h"
#include "widgets/common/parts.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QPainter>

namespace chainlook {

/// Approved photos by their number of marks. Every column has the same bins, so their shapes can be compared.
class SplitColumn::Histogram : public QWidget {
public:
    static constexpr int binCount = 16;

    Histogram() { setFixedHeight(76); }

    void setBins(const std::array<int, binCount>& bins, int binWidth) {
        m_bins = bins;
        m_binWidth = binWidth;
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const double base = height() - fontMetrics().height() - 2;
        const double step = static_cast<double>(width()) / binCount;
        const double tallest = std::max(std::ranges::max(m_bins), 1);
        for (int bin = 0; bin < binCount; ++bin) {
            const double bar = m_bins.at(bin) == 0 ? 1 : std::max(3.0, base * m_bins.at(bin) / tallest);
            painter.fillRect(QRectF(bin * step, base - bar, step - 2, bar),
                             m_bins.at(bin) == 0 ? theme::quiet.darker(220) : theme::accent.darker(125));
        }
        painter.setPen(theme::quiet);
        painter.drawText(rect(), Qt::AlignBottom | Qt::AlignLeft, "0");
        painter.drawText(rect(), Qt::AlignBottom | Qt::AlignHCenter, "marks a photo");
        painter.drawText(rect(), Qt::AlignBottom | Qt::AlignRight, QString::number(binCount * m_binWidth));
    }

private:
    std::array<int, binCount> m_bins{};
    int m_binWidth = 1;
};

SplitColumn::SplitColumn(PhotoListModel* photos, Split split)
    : m_split(split), m_filter(new PhotoFilter(photos)), m_grid(new PhotoGrid(m_filter, 130)),
      m_title(makeLabel({}, "heading")), m_histogram(new Histogram) {
    setObjectName(toQt(nameOf(split)));
    m_filter->arrange([split](const PhotoRecord& photo) { return !photo.removed && photo.split == split; },
                      orderBy(std::mem_fn(&PhotoRecord::id)));
    m_grid->setDragDropMode(QAbstractItemView::DragOnly);
    setAcceptDrops(true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_title);
    column->addWidget(m_histogram);
    column->addWidget(m_grid, 1);
    whenRowsChange(photos, this, [this] { refresh(); });
}

void SplitColumn::refresh() {
    int all = 0;
    int most = 0;
    for (const PhotoRecord& photo : m_filter->source().records()) {
        all += photo.removed ? 0 : 1;
        most = std::max(most, !photo.removed && photo.status == Status::Approved ? photo.marks : 0);
    }
    const int binWidth = most / Histogram::binCount + 1;
    std::array<int, Histogram::binCount> bins{};
    const int own = m_filter->rowCount();
    for (int row = 0; row < own; ++row) {
        if (const PhotoRecord& photo = m_filter->record(row); photo.status == Status::Approved) {
            ++bins.at(photo.marks / binWidth);
        }
    }
    m_histogram->setBins(bins, binWidth);
    m_title->setText(QString("%1 · %2 · %3%")
                         .arg(toQt(nameOf(m_split)), toQt(counted(own, "photo")))
                         .arg(qRound(100.0 * own / std::max(all, 1))));
    if (m_split == Split::None) {
        setVisible(own > 0);
    }
}

void SplitColumn::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!PhotoListModel::photosIn(*event->mimeData()).empty());
}

void SplitColumn::dropEvent(QDropEvent* event) {
    event->accept();
    emit photosDropped(PhotoListModel::photosIn(*event->mimeData()));
}

} // namespace chainlook
