#include "widgets/canvas/photo_editor.h"

#include "widgets/common/convert.h"
#include "widgets/common/parts.h"

#include <QBoxLayout>
#include <QFutureWatcher>

namespace chainlook {
namespace {

constexpr size_t mostLoaded = 3;

int wrapped(int64_t value, int64_t count) {
    return static_cast<int>((value % count + count) % count);
}

} // namespace

PhotoEditor::PhotoEditor(Workbench& bench, MarkTool::Mode mode)
    : m_bench(bench), m_markTool(mode), m_canvas(new Canvas) {
    connect(m_canvas, &Canvas::hintChanged, this, &PhotoEditor::said);
    connect(&bench, &Workbench::proposalFailed, this, [this](PhotoId id, const QString& message) {
        if (m_document == nullptr || m_document->photo().id != id) {
            return;
        }
        showError(this, message + ". You can still mark the photo by hand.");
        emit changed();
    });
    m_canvas->setTool(&m_markTool);
    m_canvas->setOptions({.boxes = mode == MarkTool::Mode::Boxes});
    const QList<QAction*> edits = makeEditActions();
    m_toolBar = makeToolBar(edits + QList<QAction*>{nullptr} + makeViewActions());
    makeWalkActions();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_toolBar);
    column->addWidget(m_canvas, 1);
    setFocusProxy(m_canvas);
}

bool PhotoEditor::isCounting() const {
    return m_document != nullptr && m_bench.isProposing(m_document->photo().id);
}

void PhotoEditor::prependToToolBar(const QList<QAction*>& actions) {
    QAction* first = m_toolBar->actions().first();
    m_toolBar->insertActions(first, actions);
    m_toolBar->insertSeparator(first);
}

void PhotoEditor::showEvent(QShowEvent* /*event*/) {
    emit said(m_canvas->hint());
}

void PhotoEditor::open(PhotoId id) {
    if (m_document != nullptr && m_document->photo().id == id && m_canvas->hasImage()) {
        return;
    }
    if (!m_documents.contains(id)) {
        auto document = std::make_unique<Document>(m_bench, id);
        connect(document.get(), &Document::changed, this, &PhotoEditor::changed);
        m_documents[id] = std::move(document);
    }
    m_document = m_documents[id].get();
    std::erase_if(m_documents,
                  [&](const auto& entry) { return entry.first != id && entry.second->undoStack().count() == 0; });
    m_doubt = -1;
    m_canvas->setDocument(m_document);
    m_canvas->setFocus();
    if (!m_document->proposal()) {
        m_bench.propose(m_document->photo(), WorkerClient::Priority::Now);
    }

    preload(m_document->photo());
    auto* watcher = new QFutureWatcher<Outcome<PhotoImage>>(this);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, id] {
        watcher->deleteLater();
        if (m_document == nullptr || m_document->photo().id != id) {
            return;
        }
        if (const Outcome<PhotoImage> outcome = watcher->result(); outcome.value) {
            m_canvas->setImage(*outcome.value);
            emit changed();
        } else {
            showError(this, outcome.error);
            m_loaded.clear();
        }
    });
    watcher->setFuture(m_loaded.back().image);
    emit changed();
    emit said(m_canvas->hint());
}

void PhotoEditor::closePhoto() {
    m_document = nullptr;
    m_canvas->setDocument(nullptr);
    emit changed();
}

void PhotoEditor::preload(const PhotoRecord& photo) {
    if (const auto known = std::ranges::find(m_loaded, photo.id, &Loaded::id); known != m_loaded.end()) {
        std::rotate(known, known + 1, m_loaded.end());
        return;
    }
    m_loaded.push_back({photo.id, startInBackground([file = m_bench.project().shelf().pathOf(photo.file)] {
                            return PhotoImage(file);
                        })});
    if (m_loaded.size() > mostLoaded) {
        m_loaded.pop_front();
    }
}

QAction* PhotoEditor::addEditAction(const ActionSpec& spec, const std::function<void(Document&)>& run,
                                    const std::function<bool(const Document&)>& enabled) {
    QAction* action = makeAction(this, spec, [this, run] { run(*m_document); });
    action->setEnabled(false);
    connect(this, &PhotoEditor::changed, action, [this, action, enabled] {
        action->setEnabled(m_document != nullptr && (!enabled || enabled(*m_document)));
    });
    return action;
}

QList<QAction*> PhotoEditor::makeEditActions() {
    const auto removeSelected = [](Document& document) {
        Chains chains = document.chains();
        removeMarks(chains, {document.selection().begin(), document.selection().end()});
        document.edit(document.selection().size() == 1 ? "Remove mark" : "Remove marks", std::move(chains));
    };
    const auto selectAll = [](Document& document) {
        Selection all;
        for (int number = countMarks(document.chains()); number > 0; --number) {
            all.insert(placeOfNumber(document.chains(), number));
        }
        document.select(std::move(all));
    };
    const auto proposed = [](const Document& document) {
        return document.proposal().value_or(Proposal{.chains = document.chains()}).chains;
    };
    const QList<QAction*> shown{
        addEditAction({Menu::Edit, "Undo", {{"Ctrl+Z"}}, "Take back the last change", "undo"}, &Document::undo,
                      [](const Document& d) { return d.undoStack().canUndo(); }),
        addEditAction({Menu::Edit, "Redo", {{"Ctrl+Shift+Z"}, {"Ctrl+Y"}}, "Make the change again", "redo"},
                      &Document::redo, [](const Document& d) { return d.undoStack().canRedo(); }),
        addEditAction(
            {Menu::Edit, "Remove marks", {Qt::Key_Delete, Qt::Key_Backspace}, "Remove the selected marks", "remove"},
            removeSelected, [](const Document& d) { return !d.selection().empty(); }),
        addEditAction(
            {Menu::Edit,
             "Use the model's marks",
             {{"Ctrl+M"}},
             "Put the model's marks in place of these; this can be undone",
             "model"},
            [=](Document& d) { d.edit("Use the model's marks", proposed(d)); },
            [=](const Document& d) { return proposed(d) != d.chains(); })};
    addEditAction({Menu::Edit, "Select all marks", {{"Ctrl+A"}}, "Select every mark"}, selectAll);
    addEditAction(
        {Menu::Edit, "Count again", {Qt::Key_F5}, "Have the model count this photo again; your corrections stay"},
        [this](const Document& d) {
            m_bench.propose(d.photo(), WorkerClient::Priority::Now);
            emit changed();
        });
    return shown;
}

QList<QAction*> PhotoEditor::makeViewActions() {
    const auto zoom = [this](double factor) {
        return [this, factor](Document&) { m_canvas->zoomBy(factor, m_canvas->rect().center()); };
    };
    const auto toggle = [this](const ActionSpec& spec, bool Canvas::Options::* option) {
        QAction* action = addEditAction(spec, [this, option](Document&) {
            Canvas::Options options = m_canvas->options();
            options.*option = !(options.*option);
            m_canvas->setOptions(options);
        });
        action->setCheckable(true);
        return action;
    };
    return {addEditAction({Menu::View, "Zoom in", {Qt::Key_Plus, Qt::Key_Equal}, "Zoom in", "zoom_in"}, zoom(1.4)),
            addEditAction({Menu::View, "Zoom out", {Qt::Key_Minus}, "Zoom out", "zoom_out"}, zoom(1 / 1.4)),
            addEditAction({Menu::View, "Whole photo", {Qt::Key_F}, "Show the whole photo", "fit"},
                          [this](Document&) { m_canvas->showPhoto(); }),
            addEditAction({Menu::View, "Zoom to marks", {Qt::Key_Z}, "Zoom to the marks", "fit_marks"},
                          [this](Document&) { m_canvas->showMarks(); }),
            toggle({Menu::View, "Loupe", {Qt::Key_L}, "Magnify what is under the pointer", "loupe"},
                   &Canvas::Options::loupe),
            toggle({Menu::View, "Hide marks", {{"Shift+H"}}, "Hide the marks; holding H does so for a moment", "hide"},
                   &Canvas::Options::hidden)};
}

void PhotoEditor::makeWalkActions() {
    const auto hasDoubts = [](const Document& d) { return !d.doubts().empty(); };
    const auto hasMarks = [](const Document& d) { return !d.chains().empty(); };
    m_nextDoubt = addEditAction(
        {Menu::Go, "Next doubt", {Qt::Key_N}, "Go to the next place worth a look", "doubt"},
        [this](const Document& d) { stepDoubt(d, 1); }, hasDoubts);
    addEditAction(
        {Menu::Go, "Previous doubt", {{"Shift+N"}}, "Go to the place before"},
        [this](const Document& d) { stepDoubt(d, -1); }, hasDoubts);
    // Elsewhere in the window, Tab moves the focus.
    for (QAction* action : {addEditAction(
                                {Menu::Go, "Next mark", {Qt::Key_Tab}, "Select the next mark on the chain"},
                                [this](Document& d) { stepMark(d, 1); }, hasMarks),
                            addEditAction(
                                {Menu::Go, "Previous mark", {{"Shift+Tab"}}, "Select the mark before"},
                                [this](Document& d) { stepMark(d, -1); }, hasMarks)}) {
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    }
    // The doubt that took a settled one's place in the list is the next.
    connect(this, &PhotoEditor::changed, this, [this, known = size_t{0}]() mutable {
        const size_t open = m_document != nullptr ? m_document->doubts().size() : 0;
        if (open < std::exchange(known, open)) {
            m_doubt = std::max(m_doubt - 1, -1);
        }
    });
}

void PhotoEditor::stepDoubt(const Document& document, int step) {
    m_doubt = wrapped(m_doubt < 0 && step < 0 ? -1 : m_doubt + step, std::ssize(document.doubts()));
    const Doubt& doubt = document.doubts()[m_doubt];
    m_canvas->showPlace(doubt.at, doubt.size);
    emit said(
        QString("Doubt %1 of %2: %3").arg(m_doubt + 1).arg(document.doubts().size()).arg(toQt(describe(doubt.kind))));
}

void PhotoEditor::stepMark(Document& document, int step) {
    const Chains& chains = document.chains();
    const int from =
        document.selection().empty() ? std::min(-step, 0) : numberOf(chains, *document.selection().begin()) - 1;
    const int number = wrapped(from + step, countMarks(chains)) + 1;
    const MarkPlace place = placeOfNumber(chains, number);
    document.select({place});
    const QPointF at = m_canvas->view().toScreen(chains[place.chain][place.index].centre);
    if (!QRectF(m_canvas->rect()).adjusted(60, 60, -60, -60).contains(at)) {
        m_canvas->panBy(m_canvas->rect().center() - at);
    }
    emit said(QString("Mark %1 of %2").arg(number).arg(countMarks(chains)));
}

} // namespace chainlook
