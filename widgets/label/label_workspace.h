#pragma once

#include "widgets/canvas/photo_editor.h"
#include "widgets/common/photo_grid.h"
#include "widgets/common/workspace.h"
#include "widgets/label/label_queue.h"
#include "widgets/label/row_tool.h"

#include <QLabel>
#include <QStackedLayout>

namespace chainlook {

/// Fix the model's proposal, approve it, and go on to the next photo.
class LabelWorkspace : public Workspace {
    Q_OBJECT

public:
    LabelWorkspace(Workbench& bench, PhotoListModel* photos);

    void take(const std::vector<fs::path>& paths) override { emit importWanted(paths); }
    /// Opens a photo, zoomed in on `place` if there is one.
    void open(PhotoId id, const std::optional<Mark>& place = {});
    [[nodiscard]] PhotoEditor& editor() const { return *m_editor; }

signals:
    /// With no paths, the person has yet to choose them.
    void importWanted(const std::vector<chainlook::fs::path>& paths);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void addTools();
    QWidget* makeLabellingPage();
    QLayout* makeToneSliders();
    void approve(Document& document);
    void proposeFromExemplars(const Document& document);
    void step(int rows);
    void followQueue();
    void followEditor();

    Workbench& m_bench;
    LabelQueue* m_queue;
    PhotoEditor* m_editor;
    RowTool m_rowTool;
    PhotoGrid* m_strip;
    QStackedLayout* m_pages;
    QLabel* m_progress;
};

} // namespace chainlook
