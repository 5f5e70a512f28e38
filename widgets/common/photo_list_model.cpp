#include "widgets/common/photo_list_model.h"

#include "widgets/common/background.h"
#include "widgets/common/convert.h"

namespace chainlook {
namespace {

constexpr const char* dragFormat = "application/x-chainlook-photos";
constexpr size_t mostWanted = 300;
constexpr size_t thumbnailsAtOnce = 12;

QImage thumbnailOrBlank(const PhotoShelf& shelf, const PhotoFile& file) {
    try {
        return toQt(shelf.thumbnail(file));
    } catch (const FileError&) {
        // Opening the photo will say what is wrong with it.
        return {};
    }
}

} // namespace

PhotoListModel::PhotoListModel(Workbench& bench, Collection collection, QObject* parent)
    : QAbstractListModel(parent), m_bench(bench), m_collection(collection) {
    m_loadSoon.setSingleShot(true);
    connect(&m_loadSoon, &QTimer::timeout, this, &PhotoListModel::loadThumbnails);
    connect(&bench, &Workbench::photosChanged, this, &PhotoListModel::reload);
    connect(&bench, &Workbench::photoChanged, this, &PhotoListModel::refresh);
    reload();
}

QModelIndex PhotoListModel::indexOf(PhotoId id) const {
    const auto found = m_rows.find(id);
    return found == m_rows.end() ? QModelIndex() : createIndex(found->second, 0);
}

const PhotoRecord& PhotoListModel::recordAt(const QModelIndex& index) {
    return *index.data(recordRole).value<const PhotoRecord*>();
}

std::vector<PhotoId> PhotoListModel::photosIn(const QMimeData& drag) {
    std::vector<PhotoId> ids;
    for (const QString& id : QString::fromLatin1(drag.data(dragFormat)).split(' ', Qt::SkipEmptyParts)) {
        ids.push_back(id.toLongLong());
    }
    return ids;
}

Qt::ItemFlags PhotoListModel::flags(const QModelIndex& index) const {
    return QAbstractListModel::flags(index).setFlag(Qt::ItemIsDragEnabled, index.isValid());
}

QMimeData* PhotoListModel::mimeData(const QModelIndexList& indexes) const {
    QByteArray ids;
    for (const QModelIndex& index : indexes) {
        ids += QByteArray::number(m_records[index.row()].id) + ' ';
    }
    auto* drag = new QMimeData;
    drag->setData(dragFormat, ids);
    return drag;
}

int PhotoListModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_records.size());
}

QVariant PhotoListModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const PhotoRecord& record = m_records[index.row()];
    switch (role) {
    case recordRole:
        return QVariant::fromValue(&record);
    case Qt::DisplayRole:
        return toQt(record.file.name);
    case Qt::ToolTipRole:
        return "<qt>" + toQt(record.file.name).toHtmlEscaped() + "<br>Added " + localTime(record.added);
    case Qt::DecorationRole:
        if (const QPixmap* known = m_thumbnails.object(record.id)) {
            return *known;
        }
        std::erase(m_wanted, record.id);
        m_wanted.push_back(record.id);
        if (m_wanted.size() > mostWanted) {
            m_wanted.erase(m_wanted.begin());
        }
        if (!m_loadSoon.isActive()) {
            m_loadSoon.start(0);
        }
        return {};
    default:
        return {};
    }
}

void PhotoListModel::reload() {
    std::vector<PhotoRecord> records = m_bench.project().photosWithRemoved(m_collection);
    beginResetModel();
    m_records = std::move(records);
    m_rows.clear();
    for (int row = 0; row < std::ssize(m_records); ++row) {
        m_rows[m_records[row].id] = row;
    }
    endResetModel();
}

void PhotoListModel::refresh(PhotoId id) {
    if (const QModelIndex changed = indexOf(id); changed.isValid()) {
        m_records[changed.row()] = m_bench.project().photo(id);
        emit dataChanged(changed, changed);
    }
}

void PhotoListModel::loadThumbnails() {
    std::vector<PhotoRecord> batch;
    for (; !m_loading && !m_wanted.empty() && batch.size() < thumbnailsAtOnce; m_wanted.pop_back()) {
        if (const QModelIndex wanted = indexOf(m_wanted.back());
            wanted.isValid() && !m_thumbnails.contains(m_wanted.back())) {
            batch.push_back(m_records[wanted.row()]);
        }
    }
    if (batch.empty()) {
        return;
    }
    m_loading = true;
    using Images = std::map<PhotoId, QImage>;
    startInBackground([batch, shelf = m_bench.project().shelf()] {
        Images images;
        for (const PhotoRecord& record : batch) {
            images[record.id] = thumbnailOrBlank(shelf, record.file);
        }
        return images;
    }).then(this, [this](const Outcome<Images>& outcome) {
        for (const auto& [id, image] : outcome.value.value_or(Images{})) {
            m_thumbnails.insert(id, new QPixmap(QPixmap::fromImage(image)));
            if (const QModelIndex changed = indexOf(id); changed.isValid()) {
                emit dataChanged(changed, changed, {Qt::DecorationRole});
            }
        }
        m_loading = false;
        loadThumbnails();
    });
}

} // namespace chainlook
