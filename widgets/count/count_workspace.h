#pragma once

#include "widgets/canvas/photo_editor.h"
#include "widgets/common/photo_filter.h"
#include "widgets/common/photo_grid.h"
#include "widgets/common/workspace.h"

#include <QStackedLayout>
#include <QThreadPool>

namespace chainlook {

/// Drop a photo, check its chain, correct it. Photos taken here are clinical: they stay out of the dataset.
class CountWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit CountWorkspace(Workbench& bench);
    ~CountWorkspace() override;

    void take(const std::vector<fs::path>& paths) override;
    /// Takes the files or the picture on the clipboard or in a drag. Returns whether there was any.
    bool takeData(const QMimeData& mime);
    [[nodiscard]] PhotoEditor& editor() const { return *m_editor; }

private:
    QWidget* makeCountingPage();
    /// Stores the bytes that `read` gives in the background, and then counts them.
    void addPhoto(const fs::path& name, const std::function<std::string()>& read, int batch);
    void choosePhotos();
    void display(PhotoId id);
    void step(int rows);
    void sendToLabel(const Document& document);
    void removeCurrent();
    void followEditor();

    Workbench& m_bench;
    PhotoListModel* m_photos;
    PhotoFilter* m_newestFirst;
    PhotoEditor* m_editor;
    PhotoGrid* m_strip;
    QStackedLayout* m_pages;
    QThreadPool m_intake;
    int m_batches = 0;
    int m_shownBatch = 0; ///< Of photos taken together, the first that can be read is shown.
};

} // namespace chainlook
