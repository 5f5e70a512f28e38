#pragma once

#include "widgets/canvas/tally_panel.h"
#include "widgets/cases/case_controls.h"
#include "widgets/common/photo_filter.h"
#include "widgets/common/photo_grid.h"
#include "widgets/common/workspace.h"
#include "widgets/count/guided_check.h"
#include "widgets/count/own_count_page.h"
#include "widgets/count/photo_intake.h"

#include <QStackedWidget>

namespace chainlook {

/// Drop a photo, check its chain, correct it; within a case, sign it. Photos taken here are clinical: they stay out of
/// the dataset.
class CountWorkspace : public Workspace {
    Q_OBJECT
public:
    explicit CountWorkspace(Workbench& bench);

    void take(const std::vector<fs::path>& paths) override { m_intake->take(paths); }
    /// Takes the files or the picture on the clipboard or in a drag. Returns whether there was any.
    bool takeData(const QMimeData& mime) { return m_intake->takeData(mime); }
    [[nodiscard]] PhotoEditor& editor() const { return *m_editor; }

private:
    void makeActions();
    void makeSide();
    void admit(const PhotoFile& file, int batch);
    void display(PhotoId id);
    void step(int rows);
    void sendToLabel(const Document& document);
    void removeCurrent();
    /// Lists the photos of the count under way or, with no case in hand, all; and keeps one of them open.
    void followCase();
    void showPage();

    Workbench& m_bench;
    PhotoIntake* m_intake;
    CaseDesk* m_desk;
    PhotoListModel* m_photos;
    PhotoFilter* m_newestFirst;
    PhotoEditor* m_editor;
    PhotoGrid* m_strip;
    CaseControls* m_controls;
    GuidedCheck* m_check;
    OwnCountPage* m_ownCount;
    TallyPanel* m_tally;
    QWidget* m_side;
    QWidget* m_empty = nullptr;
    QStackedWidget* m_pages;
    QAction* m_startCheck = nullptr;
    QAction* m_ownFirst = nullptr;
    std::optional<std::vector<PhotoId>> m_listed; ///< None with no case in hand.
    int m_shownBatch = 0;                         ///< Of photos taken together, the first that can be read is shown.
};

} // namespace chainlook
