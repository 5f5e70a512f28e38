#pragma once

#include "widgets/common/figures_table.h"
#include "widgets/common/plot.h"
#include "widgets/common/workspace.h"
#include "widgets/inspect/close_look.h"
#include "widgets/inspect/failure_gallery.h"

#include <QStackedLayout>
#include <QTabWidget>

namespace chainlook {

/// Scores a model on a split, and leads from its figures to the photos behind them.
class InspectWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit InspectWorkspace(Workbench& bench);
    void take(const std::vector<fs::path>& paths) override;
    /// As CSV or as HTML, by the file's extension.
    void exportTo(const fs::path& file);

signals:
    void labelWanted(chainlook::PhotoId photo, const std::optional<chainlook::Mark>& place);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeSummary();
    void makeResultActions();
    void score();
    void display(const Evaluation& evaluation, const ModelEntry& model);
    void lookAt(int index);

    Workbench& m_bench;
    std::vector<ModelEntry> m_models;
    ModelEntry m_scored;
    Evaluation m_evaluation;
    int m_index = 0;
    QComboBox* m_model;
    QComboBox* m_split;
    QLabel* m_basis;
    QBoxLayout* m_head;
    QStackedLayout* m_pages;
    QTabWidget* m_tabs;
    FiguresTable* m_figures;
    Plot* m_counts;
    Plot* m_density;
    FailureGallery* m_gallery;
    CloseLook* m_look;
    QList<QAction*> m_resultActions;
};

} // namespace chainlook
