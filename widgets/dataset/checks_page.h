#pragma once

#include "dataset/curation/label_checks.h"
#include "widgets/common/photo_list_model.h"

#include <QLabel>
#include <QListWidget>

#include <set>

namespace chainlook {

/// Lists likely slips in the labels. Each leads to its place in Label.
class ChecksPage : public QWidget {
    Q_OBJECT

public:
    ChecksPage(Workbench& bench, PhotoListModel* photos);

    void check();
    /// Has the model count the approved photos that it has not seen, and then checks.
    void askModel();
    void setActions(QAction* check, QAction* ask);

signals:
    void findingOpened(chainlook::PhotoId photo, const chainlook::Mark& place);

private:
    void list(std::vector<Finding> findings);
    void proposalEnded(PhotoId id);

    Workbench& m_bench;
    PhotoListModel* m_photos;
    QLabel* m_verdict;
    QListWidget* m_list;
    std::vector<Finding> m_findings;
    std::set<PhotoId> m_awaited;
};

} // namespace chainlook
