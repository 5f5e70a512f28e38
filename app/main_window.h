#pragma once

#include "widgets/common/parts.h"
#include "widgets/count/count_workspace.h"
#include "widgets/dataset/dataset_workspace.h"
#include "widgets/label/label_workspace.h"

#include <QMainWindow>
#include <QStackedWidget>

namespace chainlook {

/// Where photos go while no project is named: in the user's data folder.
fs::path defaultProjectFolder();

/// One window for one project: a rail of workspaces, their menus, and a banner for errors.
class MainWindow : public QMainWindow {
public:
    MainWindow(Project project, fs::path model);
    ~MainWindow() override;

    [[nodiscard]] Workbench& bench() const { return *m_bench; }
    [[nodiscard]] CountWorkspace& count() const { return *m_count; }
    [[nodiscard]] LabelWorkspace& label() const { return *m_label; }
    [[nodiscard]] DatasetWorkspace& dataset() const { return *m_dataset; }
    void showWorkspace(Workspace* workspace);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void makeWindowActions();
    void setProject(Project project);
    void closeProject();
    void addWorkspace(Workspace* workspace, const QString& name, const QString& tip);
    void chooseProject(bool create);

    fs::path m_model;
    std::unique_ptr<Workbench> m_bench;
    QToolBar* m_rail;
    QStackedWidget* m_pages;
    QLabel* m_hint;
    CountWorkspace* m_count = nullptr;
    LabelWorkspace* m_label = nullptr;
    DatasetWorkspace* m_dataset = nullptr;
    std::map<Workspace*, QAction*> m_switches;
};

} // namespace chainlook
