#pragma once

#include "widgets/common/workspace.h"
#include "widgets/dataset/checks_page.h"
#include "widgets/dataset/photos_page.h"
#include "widgets/dataset/splits_page.h"
#include "widgets/dataset/transfers.h"

#include <QTabWidget>

namespace chainlook {

/// Import and export, browse, review the splits, and find leaks and bad labels.
class DatasetWorkspace : public Workspace {
    Q_OBJECT

public:
    DatasetWorkspace(Workbench& bench, PhotoListModel* photos);

    /// With no paths, it asks for a folder.
    void take(const std::vector<fs::path>& paths) override;

signals:
    void labelWanted(chainlook::PhotoId photo, const std::optional<chainlook::Mark>& place);

private:
    QList<QAction*> makeFileActions();
    QList<QAction*> makeBulkActions();
    void makeReviewActions();
    /// The photos selected on the page in view.
    [[nodiscard]] std::vector<PhotoId> selection() const;
    void openInLabel(PhotoId id);

    Workbench& m_bench;
    PhotoListModel* m_photos;
    DatasetEdits m_edits;
    Transfers m_transfers;
    QTabWidget* m_tabs;
    PhotosPage* m_photosPage;
    SplitsPage* m_splitsPage;
    ChecksPage* m_checksPage;
    std::vector<PhotoGrid*> m_grids;
};

} // namespace chainlook
