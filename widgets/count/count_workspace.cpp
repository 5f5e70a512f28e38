#include "widgets/count/count_workspace.h"

#include "widgets/common/convert.h"
#include "widgets/common/parts.h"

#include <QSettings>
#include <QTimer>

namespace chainlook {

namespace {

constexpr std::string_view lastShownKey = "count.photo";
constexpr const char* ownFirstKey = "ownCountFirst";
constexpr const char* dropHere = "Drop a photo of a tray here";
constexpr int quickSide = 250;
constexpr int caseSide = 440;

} // namespace

CountWorkspace::CountWorkspace(Workbench& bench)
    : m_bench(bench), m_intake(new PhotoIntake(bench, this)), m_desk(new CaseDesk(bench, this)),
      m_photos(new PhotoListModel(bench, Collection::Clinical, this)), m_newestFirst(new PhotoFilter(m_photos)),
      m_editor(new PhotoEditor(bench, MarkTool::Mode::Points)), m_strip(new PhotoGrid(m_newestFirst, 136)),
      m_controls(new CaseControls(
          *m_desk, [this] { return m_editor->document() != nullptr ? m_editor->document()->photo().id : 0; })),
      m_check(new GuidedCheck(*m_editor,
                              [this](PhotoId id) {
                                  return m_desk->counted(id) != nullptr ? m_desk->counted(id)->types
                                                                        : std::vector<std::string>{};
                              })),
      m_ownCount(new OwnCountPage(bench)), m_tally(new TallyPanel(*m_editor)), m_side(new QWidget),
      m_pages(new QStackedWidget) {
    m_newestFirst->arrange(
        [this](const PhotoRecord& photo) {
            return m_listed ? std::ranges::count(*m_listed, photo.id) > 0 : isPresent(photo);
        },
        orderBy([](const PhotoRecord& photo) { return -photo.id; }));
    makeActions();
    makeSide();
    m_strip->makeStrip();
    m_empty = makeEmptyState("count", dropHere,
                             "Take it from above, with every ring handle in view.\nThe photo stays on this computer.",
                             {m_intake->openAction(), m_intake->cameraAction(), m_intake->sampleAction()});
    m_empty->setProperty("touch", true);
    for (QWidget* page : std::initializer_list<QWidget*>{m_empty, m_editor, m_check, m_ownCount}) {
        m_pages->addWidget(page);
    }
    fillWith(this, m_controls);
    layout()->setSpacing(0);
    dynamic_cast<QBoxLayout&>(*layout()).addWidget(sideBySide(m_strip, m_pages, m_side), 1);

    connect(m_editor, &PhotoEditor::said, this, &Workspace::said);
    connect(m_intake, &PhotoIntake::said, this, &Workspace::said);
    connect(m_controls, &CaseControls::said, this, &Workspace::said);
    connect(m_intake, &PhotoIntake::stored, this,
            [this](const PhotoFile& file, int batch) { attempt(this, [&] { admit(file, batch); }); });
    connect(m_editor, &PhotoEditor::changed, this, &CountWorkspace::showPage);
    connect(m_desk, &CaseDesk::changed, this, &CountWorkspace::followCase);
    connect(m_desk, &CaseDesk::changed, m_check, &GuidedCheck::refresh);
    connect(m_newestFirst, &QAbstractItemModel::modelReset, this, &CountWorkspace::showPage);
    connect(m_strip, &PhotoGrid::photoClicked, this, [this](PhotoId id) { attempt(this, [&] { display(id); }); });
    connect(m_check, &GuidedCheck::finished, this, [this] {
        m_editor->canvas().showPhoto();
        showPage();
        emit said("Last, look over the whole photo for handles without a mark.");
    });
    connect(m_ownCount, &OwnCountPage::answered, this, [this](PhotoId id, int count) {
        attempt(this, [&] {
            m_bench.project().setOwnCount(id, count);
            emit m_bench.photoChanged(id);
            display(id);
        });
    });

    if (const PhotoId last = bench.recall(lastShownKey); m_newestFirst->indexOf(last).isValid()) {
        m_editor->open(last);
    }
    try {
        m_desk->resume();
    } catch (const std::exception& error) {
        // The banner comes with the window.
        QTimer::singleShot(0, this, [this, message = toQt(error.what())] { showError(this, message); });
        showPage();
    }
}

void CountWorkspace::makeActions() {
    m_editor->addEditAction(
        {Menu::File,
         "Remove from the list",
         {{"Ctrl+W"}},
         "Take this photo off the list, or out of the count; opening it again brings its marks back"},
        [this](Document&) { removeCurrent(); });
    m_editor->addEditAction({Menu::Go, "Newer photo", {Qt::Key_A}, "Show the photo above in the list"},
                            [this](Document&) { step(-1); });
    m_editor->addEditAction({Menu::Go, "Older photo", {Qt::Key_D}, "Show the photo below in the list"},
                            [this](Document&) { step(1); });
    m_editor->addEditAction({Menu::File,
                             "Send to Label",
                             {{"Ctrl+Shift+L"}},
                             "Copy this photo and its marks into the dataset, which models learn from"},
                            [this](const Document& document) { sendToLabel(document); });
    m_startCheck = m_editor->addEditAction(
        {Menu::Go, "Check the row", {Qt::Key_G}, "Step through the doubts and the marks, on the straightened row"},
        [this](Document&) {
            m_check->start();
            emit said("Space goes on · ↓ skips to the next five · X adds or removes a mark · Esc leaves");
            showPage();
        },
        [this](const Document& document) {
            return m_editor->canvas().hasImage() && (!document.chains().empty() || !document.doubts().empty());
        });
    m_ownFirst = makeAction(this,
                            {Menu::View,
                             "My count first",
                             {{"Ctrl+B"}},
                             "Hide the model's count of each new photo until you have entered your own"},
                            [this] { QSettings().setValue(ownFirstKey, m_ownFirst->isChecked()); });
    m_ownFirst->setCheckable(true);
    m_ownFirst->setChecked(QSettings().value(ownFirstKey).toBool());
    m_editor->prependToToolBar({m_intake->openAction(), m_intake->pasteAction(), m_intake->cameraAction()});
}

void CountWorkspace::makeSide() {
    QLabel* source = makeLabel({}, "quiet");
    QLabel* caution = makeLabel(
        "Only ring-handled instruments are counted. This is an aid without clinical validation: check each mark.",
        "quiet");
    QPushButton* check = makeButton(m_startCheck);
    connect(m_editor, &PhotoEditor::changed, source, [this, source] {
        if (const Document* document = m_editor->document()) {
            source->setText(
                source->fontMetrics().elidedText(shortName(document->photo().file.name), Qt::ElideMiddle, 215) +
                "\nAdded " + localTime(document->photo().added));
        }
    });
    // In a case, the balance needs the room.
    connect(m_desk, &CaseDesk::changed, this, [this, source, caution] {
        source->setVisible(!m_desk->hasCase());
        caution->setVisible(!m_desk->hasCase());
    });
    connect(m_pages, &QStackedWidget::currentChanged, check,
            [this, check] { check->setVisible(m_pages->currentWidget() != m_check); });
    m_tally->setProperty("touch", true);
    m_tally->column().addWidget(check);
    m_tally->column().addStretch();
    m_tally->column().addWidget(source);
    m_tally->column().addWidget(caution);
    fillWith(m_side, m_tally);
    m_side->layout()->setSpacing(0);
    dynamic_cast<QBoxLayout&>(*m_side->layout()).addWidget(m_controls->panel(), 1);
}

void CountWorkspace::admit(const PhotoFile& file, int batch) {
    // A photo that comes after a case is closed is a quick count.
    if (m_desk->hasCase() && !m_desk->isCounting()) {
        m_desk->open(0);
    }
    Project& project = m_bench.project();
    PhotoId id = 0;
    project.together([&] {
        const bool isNew = !project.find(file.hash, Collection::Clinical);
        id = project.addPhoto(file, Collection::Clinical);
        if (isNew && m_ownFirst->isChecked()) {
            project.setOwnCount(id, PhotoRecord::ownCountAwaited);
        }
    });
    emit m_bench.photosChanged();
    if (m_desk->hasCase()) {
        m_desk->change([&](CaseBook& book, CaseId caseId) { book.addPhoto(caseId, id); });
    }
    if (std::exchange(m_shownBatch, batch) != batch) {
        display(id);
    }
    if (const PhotoRecord photo = project.photo(id); photo.status == Status::Unlabelled) {
        m_bench.propose(photo, WorkerClient::Priority::Later);
    }
}

void CountWorkspace::display(PhotoId id) {
    m_editor->open(id);
    showPage();
    m_bench.remember(lastShownKey, id);
}

void CountWorkspace::step(int rows) {
    if (const QModelIndex next = m_newestFirst->index(m_strip->currentIndex().row() + rows, 0); next.isValid()) {
        display(PhotoListModel::recordAt(next).id);
    }
}

void CountWorkspace::sendToLabel(const Document& document) {
    Project& project = m_bench.project();
    bool labelledThere = false;
    project.together([&] {
        const PhotoId id = project.addPhoto(document.photo().file, Collection::Dataset);
        labelledThere = project.photo(id).status >= Status::Edited;
        if (!labelledThere && document.photo().status != Status::Unlabelled) {
            m_bench.saveLabels(id, {document.chains()}, "Send from Count");
        }
    });
    emit m_bench.photosChanged();
    emit said(labelledThere ? "The dataset has this photo already, and keeps its own labels."
                            : "Sent to Label, where it waits for approval.");
}

void CountWorkspace::removeCurrent() {
    const PhotoId id = m_editor->document()->photo().id;
    if (m_desk->hasCase()) {
        m_desk->editDraft([id](Draft& draft) { std::erase(draft.photos, id); });
        return;
    }
    m_bench.project().setRemoved(id, true);
    m_editor->closePhoto();
    emit m_bench.photosChanged();
    if (m_newestFirst->rowCount() > 0) {
        display(m_newestFirst->record(0).id);
    }
}

void CountWorkspace::followCase() {
    m_intake->sampleAction()->setEnabled(!m_desk->isCounting());
    m_empty->findChild<QLabel*>("title")->setText(
        m_desk->isCounting() ? toQt(titleOf(m_desk->draft().phase)) + ": drop its photos here" : dropHere);
    if (const auto wanted = m_desk->hasCase() ? std::optional(m_desk->draft().photos) : std::nullopt;
        wanted != m_listed) {
        m_listed = wanted;
        m_newestFirst->invalidate();
        for (const PhotoId id : m_desk->draft().photos) {
            if (const PhotoRecord photo = m_bench.project().photo(id); photo.status == Status::Unlabelled) {
                m_bench.propose(photo, WorkerClient::Priority::Later);
            }
        }
        if (m_editor->document() == nullptr || !m_newestFirst->indexOf(m_editor->document()->photo().id).isValid()) {
            if (wanted && !wanted->empty()) {
                m_editor->open(wanted->back());
            } else {
                m_editor->closePhoto();
            }
        }
    }
    showPage();
}

void CountWorkspace::showPage() {
    std::optional<PhotoRecord> awaited;
    for (int row = 0; row < m_newestFirst->rowCount(); ++row) {
        if (m_newestFirst->record(row).ownCount == PhotoRecord::ownCountAwaited) {
            awaited = m_newestFirst->record(row);
        }
    }
    const Document* document = m_editor->document();
    if (awaited && document != nullptr) {
        // With no photo open, the editor's actions tell nothing. Closing it calls this again.
        m_editor->closePhoto();
        return;
    }
    if (awaited) {
        m_ownCount->ask(*awaited);
    }
    QWidget* const photoPage = m_check->isActive() ? static_cast<QWidget*>(m_check) : m_editor;
    QWidget* const page = awaited ? m_ownCount : (document != nullptr ? photoPage : m_empty);
    setFocusProxy(page == m_empty ? nullptr : page);
    if (m_pages->currentWidget() != page) {
        m_pages->setCurrentWidget(page);
        page->setFocus();
    }
    const bool inCase = m_desk->hasCase() && page != m_check;
    m_controls->setHeld(awaited.has_value());
    m_controls->panel()->setVisible(inCase);
    m_tally->setVisible(document != nullptr);
    m_tally->setCompact(inCase);
    m_tally->setFixedWidth(inCase ? caseSide : quickSide);
    m_side->setFixedWidth(inCase ? caseSide : quickSide);
    m_side->setVisible(!awaited && (inCase || document != nullptr));
    m_strip->setVisible(!awaited && page != m_check && m_newestFirst->rowCount() > (document != nullptr ? 1 : 0));
    if (document != nullptr) {
        m_strip->setCurrentIndex(m_newestFirst->indexOf(document->photo().id));
    }
}

} // namespace chainlook
