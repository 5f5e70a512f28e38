#include "widgets/canvas/document.h"

#include <QScopedValueRollback>

namespace chainlook {

/// Steps only remember. The document applies them, because a step that cannot be stored must leave the stack as it is.
class Document::Step : public QUndoCommand {
public:
    Step(const QString& action, State from, State to, bool mergeable)
        : QUndoCommand(action), before(std::move(from)), after(std::move(to)), m_mergeable(mergeable) {}

    [[nodiscard]] int id() const override { return m_mergeable ? 1 : -1; }

    bool mergeWith(const QUndoCommand* command) override {
        const auto& next = dynamic_cast<const Step&>(*command);
        if (next.before.selection != after.selection) {
            return false;
        }
        after = next.after;
        return true;
    }

    State before;
    State after;

private:
    bool m_mergeable;
};

Document::Document(Workbench& bench, PhotoId id) : m_bench(bench), m_photo{.id = id} {
    connect(&bench, &Workbench::photosChanged, this, &Document::reload);
    connect(&bench, &Workbench::photoChanged, this, [this](PhotoId changedId) {
        if (changedId == m_photo.id && !m_storing) {
            reload();
        }
    });
    reload();
}

void Document::select(Selection selection) {
    m_state.selection = std::move(selection);
    emit changed();
}

void Document::edit(const QString& action, Chains chains, Selection selection, bool mergeable) {
    if (chains != m_state.labels.chains) {
        change(action, {{std::move(chains)}, std::move(selection)}, mergeable);
    }
}

void Document::approve() {
    if (!m_state.labels.approved) {
        change("Approve", {{chains(), true}}, false);
    }
}

void Document::change(const QString& action, State state, bool mergeable) {
    State before = m_state;
    store(action, state);
    m_undo.push(new Step(action, std::move(before), std::move(state), mergeable));
    announce();
}

void Document::undo() {
    if (!m_undo.canUndo()) {
        return;
    }
    store("Undo: " + m_undo.undoText(), dynamic_cast<const Step&>(*m_undo.command(m_undo.index() - 1)).before);
    m_undo.undo();
    announce();
}

void Document::redo() {
    if (!m_undo.canRedo()) {
        return;
    }
    store("Redo: " + m_undo.redoText(), dynamic_cast<const Step&>(*m_undo.command(m_undo.index())).after);
    m_undo.redo();
    announce();
}

void Document::store(const QString& action, const State& state) {
    m_bench.saveLabels(m_photo.id, state.labels, action);
    m_state = state;
    m_photo = m_bench.project().photo(m_photo.id);
    const QScopedValueRollback storing(m_storing, true);
    emit m_bench.photoChanged(m_photo.id);
}

void Document::reload() {
    m_photo = m_bench.project().photo(m_photo.id);
    m_proposal = m_bench.project().proposal(m_photo.id);
    if (Labels stored = m_bench.project().labels(m_photo.id); stored != m_state.labels) {
        // The steps start from marks that are no longer there. The photo's history still has them.
        m_state = {std::move(stored)};
        m_undo.clear();
    }
    announce();
}

void Document::announce() {
    m_doubts = m_proposal && !m_state.labels.approved ? openDoubts(*m_proposal, chains()) : std::vector<Doubt>{};
    emit changed();
}

} // namespace chainlook
