#pragma once

#include "widgets/common/photo_list_model.h"
#include "widgets/common/workspace.h"
#include "widgets/train/jobs_page.h"
#include "widgets/train/models_page.h"
#include "widgets/train/options_panel.h"

#include <QDoubleSpinBox>
#include <QTabWidget>

namespace chainlook {

/// Starts and watches training jobs, and chooses the model that counts.
class TrainWorkspace : public Workspace {
    Q_OBJECT

public:
    TrainWorkspace(Workbench& bench, PhotoListModel* photos);
    /// Takes model files.
    void take(const std::vector<fs::path>& paths) override;

private:
    QWidget* makeLaunchPanel(PhotoListModel* photos);
    void makeModelActions();
    void prepareJob();

    Workbench& m_bench;
    QDoubleSpinBox* m_minutes;
    OptionsPanel* m_options;
    QTabWidget* m_tabs;
    JobsPage* m_jobs;
    ModelsPage* m_models;
};

} // namespace chainlook
