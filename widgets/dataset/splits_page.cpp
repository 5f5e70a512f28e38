#include "widgets/dataset/splits_page.h"

#include "widgets/common/convert.h"
#include "widgets/common/long_task.h"
#include "widgets/common/parts.h"

#include <QBoxLayout>
#include <QPainter>
#include <QStyledItemDelegate>

namespace chainlook {
namespace {

constexpr QSize pairSize(200, 66);
constexpr int firstRole = Qt::UserRole;
constexpr int secondRole = Qt::UserRole + 1;

/// Shows a pair's two thumbnails, which are loaded only for the rows in view.
class PairDelegate : public QStyledItemDelegate {
public:
    PairDelegate(const PhotoListModel* photos, QObject* parent) : QStyledItemDelegate(parent), m_photos(photos) {}

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        QPixmap both(pairSize * 2);
        both.fill(Qt::transparent);
        QPainter painter(&both);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        for (const int role : {firstRole, secondRole}) {
            const auto thumbnail =
                m_photos->indexOf(index.data(role).toLongLong()).data(Qt::DecorationRole).value<QPixmap>();
            QRect place({}, thumbnail.size().scaled(pairSize.width() - 8, both.height(), Qt::KeepAspectRatio));
            place.moveCenter({(role == firstRole ? 1 : 3) * both.width() / 4, both.height() / 2});
            painter.drawPixmap(place, thumbnail);
        }
        painter.end();
        option->features |= QStyleOptionViewItem::HasDecoration;
        option->icon = both;
        option->decorationSize = pairSize;
    }

private:
    const PhotoListModel* m_photos;
};

} // namespace

SplitsPage::SplitsPage(Workbench& bench, PhotoListModel* photos, DatasetEdits& edits)
    : m_bench(bench), m_photos(photos), m_edits(edits), m_verdict(makeLabel({})), m_leaks(new QListWidget) {
    auto* row = new QHBoxLayout;
    row->setSpacing(16);
    for (const Split split : allSplits) {
        auto* column = new SplitColumn(photos, split);
        connect(column, &SplitColumn::photosDropped, this, [this, split](const std::vector<PhotoId>& ids) {
            attempt(this, [&] { m_edits.setSplit(ids, split); });
        });
        row->addWidget(column, 1);
        m_columns.push_back(column);
    }
    m_verdict->setObjectName("leak verdict");
    m_leaks->setObjectName("leaks");
    m_leaks->setItemDelegate(new PairDelegate(photos, m_leaks));
    m_leaks->setUniformItemSizes(true);
    m_leaks->setSelectionMode(QAbstractItemView::NoSelection);
    connect(photos, &QAbstractItemModel::dataChanged, m_leaks->viewport(), qOverload<>(&QWidget::update));
    auto* column = new QVBoxLayout(this);
    column->addLayout(row, 3);
    column->addWidget(m_leaks, 2);
}

void SplitsPage::setActions(QAction* split, QAction* check, QAction* mend) {
    m_mend = mend;
    auto* row = new QHBoxLayout;
    row->addWidget(m_verdict, 1);
    for (QAction* action : {split, check, mend}) {
        row->addWidget(makeButton(action, action == mend ? "primary" : ""));
    }
    dynamic_cast<QVBoxLayout&>(*layout()).insertLayout(1, row);
    connect(m_photos, &QAbstractItemModel::modelReset, this, &SplitsPage::showLeaks);
    showLeaks();
}

bool SplitsPage::refreshExamined() {
    auto examined = m_examined.begin();
    for (const PhotoRecord& photo : m_photos->records()) {
        if (photo.removed) {
            continue;
        }
        if (examined == m_examined.end() || examined->id != photo.id) {
            return false;
        }
        *examined++ = photo;
    }
    return examined == m_examined.end();
}

void SplitsPage::withRelations(const std::function<void()>& then) {
    if (refreshExamined()) {
        then();
        return;
    }
    const std::vector<PhotoRecord> photos = m_bench.project().photos(Collection::Dataset);
    runLongTask(
        this, "Looking for copies…",
        [photos, shelf = m_bench.project().shelf()](const Progress& progress) {
            return findRelatives(photos, shelf, progress);
        },
        [this, photos, then](const std::vector<Relation>& relations) {
            m_examined = photos;
            m_relations = relations;
            emit m_bench.photosChanged();
            then();
        });
}

void SplitsPage::checkLeaks() {
    withRelations([this] { showLeaks(); });
}

void SplitsPage::splitAnew(const Ratios& ratios, uint64_t seed) {
    withRelations([=, this] { assign(assignSplits(m_examined, m_relations, ratios, seed)); });
}

void SplitsPage::mendLeaks() {
    withRelations([this] { assign(chainlook::mendLeaks(m_examined, m_relations)); });
}

void SplitsPage::assign(const std::vector<Split>& splits) {
    std::map<PhotoId, Split> changes;
    for (size_t i = 0; i < splits.size(); ++i) {
        if (splits[i] != m_examined[i].split) {
            changes[m_examined[i].id] = splits[i];
        }
    }
    m_edits.setSplits(changes);
}

void SplitsPage::showLeaks() {
    const bool known = refreshExamined();
    const std::vector<Relation> leaks = known ? leaksAmong(m_examined, m_relations) : std::vector<Relation>{};
    m_leaks->clear();
    for (const Relation& leak : leaks) {
        const PhotoRecord& first = m_examined[leak.first];
        const PhotoRecord& second = m_examined[leak.second];
        auto* item = new QListWidgetItem(toQt(describeLeak(first, second, leak.kind, "\n")), m_leaks);
        item->setData(firstRole, static_cast<qlonglong>(first.id));
        item->setData(secondRole, static_cast<qlonglong>(second.id));
    }
    m_leaks->setVisible(!leaks.empty());
    m_mend->setEnabled(!leaks.empty());
    if (!known) {
        m_verdict->setText("Drag photos between the splits. Leaks have not been checked.");
    } else {
        m_verdict->setText(leaks.empty() ? "No leaks: no photo has a copy in another split."
                                         : toQt(counted(std::ssize(leaks), "leak")) +
                                               ". Mending moves each family to its earliest split.");
    }
}

} // namespace chainlook
