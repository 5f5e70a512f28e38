#pragma once

#include "widgets/common/workbench.h"

namespace chainlook {

/// Changes to many photos at once, each one transaction and one step to undo.
class DatasetEdits : public QObject {
    Q_OBJECT

public:
    explicit DatasetEdits(Workbench& bench) : m_bench(bench) {}

    void setSplits(const std::map<PhotoId, Split>& splits);
    void setSplit(const std::vector<PhotoId>& photos, Split split);
    void setRemoved(const std::vector<PhotoId>& photos, bool removed);

    [[nodiscard]] bool canUndo() const { return !m_done.empty(); }
    [[nodiscard]] bool canRedo() const { return !m_undone.empty(); }
    void undo() { replay(m_done, m_undone); }
    void redo() { replay(m_undone, m_done); }

signals:
    void changed();

private:
    struct Placement {
        PhotoId photo = 0;
        std::optional<Split> split;
        std::optional<bool> removed;
    };
    using Step = std::vector<Placement>;

    void perform(const Step& step);
    /// Returns the step that undoes it.
    Step apply(const Step& step);
    void replay(std::vector<Step>& from, std::vector<Step>& to);
    void announce();

    Workbench& m_bench;
    std::vector<Step> m_done;
    std::vector<Step> m_undone;
};

} // namespace chainlook
