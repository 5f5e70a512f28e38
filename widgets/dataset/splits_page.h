#pragma once

#include "dataset/curation/splitter.h"
#include "widgets/dataset/dataset_edits.h"
#include "widgets/dataset/split_column.h"

#include <QListWidget>
#include <QPushButton>

namespace chainlook {

/// The splits side by side, and the leaks between them.
class SplitsPage : public QWidget {
    Q_OBJECT

public:
    SplitsPage(Workbench& bench, PhotoListModel* photos, DatasetEdits& edits);

    [[nodiscard]] const std::vector<SplitColumn*>& columns() const { return m_columns; }
    void checkLeaks();
    void splitAnew(const Ratios& ratios, uint64_t seed);
    void mendLeaks();

    /// The buttons that stand under the columns.
    void setActions(QAction* split, QAction* check, QAction* mend);

private:
    /// Calls `then` once the relations among the present photos are known.
    void withRelations(const std::function<void()>& then);
    /// Brings the examined photos' splits up to date. False if they are no longer the dataset's photos.
    bool refreshExamined();
    void showLeaks();
    void assign(const std::vector<Split>& splits);

    Workbench& m_bench;
    PhotoListModel* m_photos;
    DatasetEdits& m_edits;
    std::vector<SplitColumn*> m_columns;
    std::vector<PhotoRecord> m_examined;
    std::vector<Relation> m_relations;
    QLabel* m_verdict;
    QListWidget* m_leaks;
    QAction* m_mend = nullptr;
};

} // namespace chainlook
