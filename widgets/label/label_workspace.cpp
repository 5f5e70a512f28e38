#include "widgets/label/label_workspace.h"

#include "dataset/geometry/linking.h"
#include "dataset/geometry/rings.h"
#include "widgets/canvas/tally_panel.h"
#include "widgets/common/parts.h"
#include "widgets/label/chain_actions.h"
#include "widgets/label/history_panel.h"

#include <QActionGroup>
#include <QFormLayout>
#include <QSlider>

namespace chainlook {
namespace {

constexpr size_t mostExemplars = 3;

/// Its marks are known, or a person has had the chance to see that there are none.
bool canApprove(const Document& document, const PhotoEditor& editor) {
    return editor.canvas().hasImage() && (document.photo().status != Status::Unlabelled || !editor.isCounting());
}

} // namespace

LabelWorkspace::LabelWorkspace(Workbench& bench, PhotoListModel* photos)
    : m_bench(bench), m_queue(new LabelQueue(bench, photos)), m_editor(new PhotoEditor(bench, MarkTool::Mode::Boxes)),
      m_rowTool(bench), m_strip(new PhotoGrid(m_queue, 136)), m_pages(new QStackedLayout(this)),
      m_progress(makeLabel({}, "quiet")) {
    QAction* import = makeAction(
        this,
        {Menu::File, "Import a folder…", {{"Ctrl+I"}}, "Add a folder of photos, with or without labels", "import"},
        [this] { emit importWanted({}); });
    addTools();
    addChainActions(*m_editor);
    m_editor->addEditAction({Menu::Go, "Previous photo", {Qt::Key_A}, "Show the photo above in the list"},
                            [this](Document&) { step(-1); });
    m_editor->addEditAction({Menu::Go, "Next photo", {Qt::Key_D}, "Show the photo below in the list"},
                            [this](Document&) { step(1); });
    m_pages->addWidget(makeEmptyState(
        "label", "Nothing to label yet",
        "Drop a folder of photos here. The model proposes marks, and you fix and approve them.", {import}));
    m_pages->addWidget(makeLabellingPage());
    connect(m_editor, &PhotoEditor::said, this, &Workspace::said);
    connect(m_editor, &PhotoEditor::changed, this, &LabelWorkspace::followEditor);
    connect(m_queue, &QAbstractItemModel::modelReset, this, &LabelWorkspace::followQueue);
    connect(m_strip, &PhotoGrid::photoClicked, this, [this](PhotoId id) { attempt(this, [&] { open(id); }); });
    setFocusProxy(m_editor);
}

void LabelWorkspace::addTools() {
    auto* tools = new QActionGroup(this);
    const auto addTool = [&](const ActionSpec& spec, Tool* tool) {
        QAction* action = makeAction(m_editor, spec, [this, tool] { m_editor->canvas().setTool(tool); });
        action->setCheckable(true);
        action->setChecked(tools->actions().isEmpty());
        tools->addAction(action);
    };
    addTool({Menu::Edit, "Box tool", {Qt::Key_V}, "Stamp, draw, move and resize boxes", "pointer"},
            &m_editor->markTool());
    addTool({Menu::Edit, "Row tool", {Qt::Key_R}, "Mark a whole row with one stroke", "row"}, &m_rowTool);
    m_editor->prependToToolBar(tools->actions());
    m_editor->addEditAction(
        {Menu::Edit,
         "Propose from selected marks",
         {Qt::Key_E},
         "Propose again with up to three selected marks as exemplars; marks that you placed stay"},
        [this](const Document& document) { proposeFromExemplars(document); },
        [](const Document& d) { return !d.selection().empty() && d.selection().size() <= mostExemplars; });
}

QWidget* LabelWorkspace::makeLabellingPage() {
    QAction* approveAction = m_editor->addEditAction(
        {Menu::Edit,
         "Approve and go on",
         {{"Ctrl+Return"}, {"Ctrl+Enter"}},
         "Approve these marks and open the next photo",
         "approve"},
        [this](Document& document) { approve(document); },
        [this](const Document& document) { return canApprove(document, *m_editor); });
    auto* tally = new TallyPanel(*m_editor);
    m_progress->setAlignment(Qt::AlignCenter);
    tally->column().addWidget(makeButton(approveAction, "primary"));
    tally->column().addWidget(m_progress);
    tally->column().addLayout(makeToneSliders());
    tally->column().addWidget(new HistoryPanel(m_bench, *m_editor), 1);
    m_strip->makeStrip();
    return sideBySide(m_strip, m_editor, tally);
}

QLayout* LabelWorkspace::makeToneSliders() {
    auto* form = new QFormLayout;
    const auto addSlider = [&](const QString& name, double Tone::* setting) {
        auto* slider = new QSlider(Qt::Horizontal);
        slider->setObjectName(name);
        slider->setRange(-100, 100);
        slider->setFocusPolicy(Qt::NoFocus);
        slider->setToolTip("Changes only how photos are shown");
        connect(slider, &QSlider::valueChanged, this, [this, setting](int value) {
            Canvas::Options options = m_editor->canvas().options();
            options.tone.*setting = value / 100.0;
            m_editor->canvas().setOptions(options);
        });
        form->addRow(name, slider);
        return slider;
    };
    QSlider* brightness = addSlider("Brightness", &Tone::brightness);
    QSlider* contrast = addSlider("Contrast", &Tone::contrast);
    const auto addStep = [&](const ActionSpec& spec, QSlider* slider, int by) {
        makeAction(m_editor, spec, [=] { slider->setValue(slider->value() + by); });
    };
    addStep({Menu::View, "Brighter", {Qt::Key_B}, "Show photos brighter"}, brightness, 15);
    addStep({Menu::View, "Darker", {{"Shift+B"}}, "Show photos darker"}, brightness, -15);
    addStep({Menu::View, "More contrast", {Qt::Key_C}, "Show photos with more contrast"}, contrast, 15);
    addStep({Menu::View, "Less contrast", {{"Shift+C"}}, "Show photos with less contrast"}, contrast, -15);
    makeAction(m_editor, {Menu::View, "Tones as taken", {{"Ctrl+0"}}, "Reset brightness and contrast"}, [=] {
        brightness->setValue(0);
        contrast->setValue(0);
    });
    return form;
}

void LabelWorkspace::open(PhotoId id, const std::optional<Mark>& place) {
    m_editor->open(id);
    if (place) {
        const Point at = m_editor->document()->nearestOnPhoto(place->centre);
        m_editor->canvas().showPlace(at, ringOf(*place).width);
        if (const auto nearest = nearestMark(m_editor->document()->chains(), place->centre, 1e-3)) {
            m_editor->document()->select({*nearest});
        }
    }
    if (const int below = m_queue->indexOf(id).row() + 1; below < m_queue->rowCount()) {
        m_editor->preload(m_queue->record(below));
    }
    if (const PhotoRecord* next = m_queue->nextToDo(id)) {
        m_editor->preload(*next);
    }
}

void LabelWorkspace::approve(Document& document) {
    m_queue->keepInTrail(document.photo().id);
    document.approve();
    if (const PhotoRecord* next = m_queue->nextToDo()) {
        open(next->id);
    } else {
        emit said("Every photo is approved. Train (Ctrl+4) teaches the model from them.");
    }
}

void LabelWorkspace::proposeFromExemplars(const Document& document) {
    Marks exemplars;
    for (const MarkPlace place : document.selection()) {
        exemplars.push_back(document.chains()[place.chain][place.index]);
    }
    const int64_t id = m_bench.worker().count(
        {.photo = m_bench.project().shelf().pathOf(document.photo().file), .exemplars = exemplars},
        WorkerClient::Priority::Now);
    auto* waiting = new QObject(m_editor->document());
    connect(&m_bench.worker(), &WorkerClient::replied, waiting,
            [this, id, waiting, exemplars, target = m_editor->document()](const CountReply& reply) {
                if (reply.id != id) {
                    return;
                }
                waiting->deleteLater();
                attempt(this, [&] {
                    if (!reply.error.empty()) {
                        throw std::runtime_error(reply.error);
                    }
                    Marks kept = flatten(target->chains());
                    std::erase_if(kept, [&](const Mark& mark) {
                        return !mark.byPerson() && std::ranges::count(exemplars, mark) == 0;
                    });
                    target->edit("Propose from exemplars",
                                 linkChains(withKeptMarks(flatten(reply.proposal.chains), kept)));
                    emit said(QString("Proposed again: %1 marks.").arg(countMarks(target->chains())));
                });
            });
}

void LabelWorkspace::step(int rows) {
    const int row = m_queue->indexOf(m_editor->document()->photo().id).row() + rows;
    if (row >= 0 && row < m_queue->rowCount()) {
        open(m_queue->record(row).id);
    }
}

void LabelWorkspace::showEvent(QShowEvent* /*event*/) {
    m_queue->setActive(true);
    followQueue();
}

void LabelWorkspace::hideEvent(QHideEvent* /*event*/) {
    m_queue->setActive(false);
}

void LabelWorkspace::followQueue() {
    if (const Document* document = m_editor->document();
        document != nullptr && !m_queue->indexOf(document->photo().id).isValid()) {
        m_editor->closePhoto();
    }
    if (m_editor->document() == nullptr && isVisible() && m_queue->rowCount() > 0) {
        attempt(this, [this] { open(m_queue->record(0).id); });
    }
    followEditor();
}

void LabelWorkspace::followEditor() {
    const Document* document = m_editor->document();
    m_pages->setCurrentIndex(document != nullptr ? 1 : 0);
    if (document == nullptr) {
        return;
    }
    m_strip->setCurrentIndex(m_queue->indexOf(document->photo().id));
    const auto approved = std::ranges::count_if(m_queue->source().records(), [](const PhotoRecord& photo) {
        return !photo.removed && photo.status == Status::Approved;
    });
    m_progress->setText(QString("%1 of %2 approved").arg(approved).arg(m_queue->rowCount()));
}

} // namespace chainlook
