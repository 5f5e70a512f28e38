#pragma once

#include "training/studies/model_shelf.h"
#include "widgets/common/figures_table.h"
#include "widgets/common/workbench.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>

#include <atomic>

namespace chainlook {

/// The project's models, each with its history and beside the one in use.
class ModelsPage : public QWidget {
    Q_OBJECT

public:
    explicit ModelsPage(Workbench& bench);
    ~ModelsPage() override;
    void setActions(QAction* use, QAction* write, QAction* read, QAction* remove);

    /// Lists the models again, and chooses the one in `file`.
    void choose(const fs::path& file);
    void useChosen();
    void exportChosen(const fs::path& target);
    void importModel(const fs::path& file);
    void removeChosen();
    [[nodiscard]] const ModelEntry& chosen() const { return m_models.at(m_list->currentRow()); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showChosen();
    void compare();

    Workbench& m_bench;
    std::vector<ModelEntry> m_models;
    std::map<fs::path, Evaluation> m_scored; ///< On the labels as they are.
    std::shared_ptr<std::atomic<bool>> m_stale = std::make_shared<std::atomic<bool>>(false);
    QListWidget* m_list;
    QLabel* m_history;
    QLabel* m_basis;
    FiguresTable* m_table;
    QBoxLayout* m_buttons;
    QAction* m_use = nullptr;
    QAction* m_remove = nullptr;
};

} // namespace chainlook
