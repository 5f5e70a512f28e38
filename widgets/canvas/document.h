#pragma once

#include "dataset/geometry/chain_edits.h"
#include "widgets/common/workbench.h"

#include <QUndoStack>

#include <set>

namespace chainlook {

using Selection = std::set<MarkPlace>;

/// One photo's marks while they are being edited. Each change is stored before it is shown, so what is on the screen
/// is on the disk; a change that cannot be stored throws and does not happen.
class Document : public QObject {
    Q_OBJECT

public:
    Document(Workbench& bench, PhotoId id);

    [[nodiscard]] const PhotoRecord& photo() const { return m_photo; }
    [[nodiscard]] const Labels& labels() const { return m_state.labels; }
    [[nodiscard]] const Chains& chains() const { return m_state.labels.chains; }
    [[nodiscard]] const std::optional<Proposal>& proposal() const { return m_proposal; }
    /// The proposal's doubts that no edit or approval has settled.
    [[nodiscard]] const std::vector<Doubt>& doubts() const { return m_doubts; }
    [[nodiscard]] const Selection& selection() const { return m_state.selection; }
    [[nodiscard]] const QUndoStack& undoStack() const { return m_undo; }

    [[nodiscard]] Point nearestOnPhoto(Point point) const {
        return {std::clamp<double>(point.x, 0, m_photo.file.width),
                std::clamp<double>(point.y, 0, m_photo.file.height)};
    }

    void select(Selection selection);
    /// One undoable step, named by a verb. It withdraws an approval. Successive steps that are `mergeable`, on the same
    /// selection, are undone together.
    void edit(const QString& action, Chains chains, Selection selection = {}, bool mergeable = false);
    void approve();
    void undo();
    void redo();

signals:
    void changed();

private:
    struct State {
        Labels labels;
        Selection selection;
    };
    class Step;

    void change(const QString& action, State state, bool mergeable);
    void store(const QString& action, const State& state);
    void reload();
    void announce();

    Workbench& m_bench;
    PhotoRecord m_photo;
    State m_state;
    std::optional<Proposal> m_proposal;
    std::vector<Doubt> m_doubts;
    QUndoStack m_undo;
    bool m_storing = false;
};

} // namespace chainlook
