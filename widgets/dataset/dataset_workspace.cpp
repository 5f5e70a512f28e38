#include "widgets/dataset/dataset_workspace.h"

#include "widgets/common/actions.h"
#include "widgets/common/convert.h"
#include "widgets/common/parts.h"
#include "widgets/dataset/dialogs.h"

#include <QBoxLayout>
#include <QInputDialog>
#include <QStackedLayout>

namespace chainlook {

DatasetWorkspace::DatasetWorkspace(Workbench& bench, PhotoListModel* photos)
    : m_bench(bench), m_photos(photos), m_edits(bench), m_transfers(bench, this), m_tabs(new QTabWidget),
      m_photosPage(new PhotosPage(photos)), m_splitsPage(new SplitsPage(bench, photos, m_edits)),
      m_checksPage(new ChecksPage(bench, photos)), m_grids{&m_photosPage->grid()} {
    m_tabs->addTab(m_photosPage, "Photos");
    m_tabs->addTab(m_splitsPage, "Splits");
    m_tabs->addTab(m_checksPage, "Label checks");
    for (const SplitColumn* column : m_splitsPage->columns()) {
        m_grids.push_back(&column->grid());
    }
    for (PhotoGrid* grid : m_grids) {
        connect(grid, &PhotoGrid::photoOpened, this, &DatasetWorkspace::openInLabel);
    }
    connect(m_checksPage, &ChecksPage::findingOpened, this,
            [this](PhotoId id, const Mark& place) { emit labelWanted(id, place); });
    connect(&m_transfers, &Transfers::finished, this, &Workspace::said);

    const QList<QAction*> files = makeFileActions();
    QToolBar* bar = makeToolBar(files + QList<QAction*>{nullptr} + makeBulkActions());
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    makeReviewActions();
    auto* filled = new QWidget;
    auto* column = new QVBoxLayout(filled);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(bar);
    column->addWidget(m_tabs, 1);
    auto* pages = new QStackedLayout(this);
    pages->addWidget(makeEmptyState("dataset", "Bring a dataset",
                                    "Drop a folder of photos here, with or without labels.\nCOCO, YOLO, Pascal VOC, "
                                    "LabelMe, CVAT and ODVG are recognised.",
                                    files.mid(0, 1)));
    pages->addWidget(filled);
    const auto choosePage = [=] { pages->setCurrentIndex(photos->rowCount() > 0 ? 1 : 0); };
    connect(photos, &QAbstractItemModel::modelReset, this, choosePage);
    choosePage();
    setFocusProxy(m_photosPage);
}

void DatasetWorkspace::take(const std::vector<fs::path>& paths) {
    if (paths.empty()) {
        m_transfers.chooseAndImport(true);
    } else {
        m_transfers.importPaths(paths);
    }
}

QList<QAction*> DatasetWorkspace::makeFileActions() {
    QAction* folder = makeAction(
        this,
        {Menu::File, "Import a folder…", {{"Ctrl+I"}}, "Add a folder of photos, with or without labels", "import"},
        [this] { take({}); });
    makeAction(this,
               {Menu::File, "Import files…", {{"Ctrl+Shift+I"}}, "Add single photos, or the photos of one label file"},
               [this] { m_transfers.chooseAndImport(false); });
    QAction* write =
        makeAction(this, {Menu::File, "Export…", {{"Ctrl+E"}}, "Write the approved photos and their labels", "export"},
                   [this] { m_transfers.chooseAndExport(); });
    return {folder, write};
}

QList<QAction*> DatasetWorkspace::makeBulkActions() {
    QAction* undo = makeAction(this, {Menu::Edit, "Undo", {{"Ctrl+Z"}}, "Take back the last move or removal", "undo"},
                               [this] { m_edits.undo(); });
    QAction* redo =
        makeAction(this, {Menu::Edit, "Redo", {{"Ctrl+Shift+Z"}, {"Ctrl+Y"}}, "Make the change again", "redo"},
                   [this] { m_edits.redo(); });
    QList<QAction*> bulk;
    const auto addBulk = [&](const ActionSpec& spec, const std::function<void(const std::vector<PhotoId>&)>& run) {
        bulk << makeAction(this, spec, [this, run] { run(selection()); });
    };
    for (size_t i = 0; i < allSplits.size(); ++i) {
        const Split split = allSplits.at(i);
        const QString name = split == Split::None ? "no split" : toQt(nameOf(split));
        addBulk({Menu::Edit, "To " + name, {{"Alt+" + QString::number(i + 1)}}, "Move the selected photos to " + name},
                [this, split](const auto& ids) { m_edits.setSplit(ids, split); });
    }
    addBulk({Menu::Edit,
             "Remove",
             {Qt::Key_Delete},
             "Remove the selected photos from the dataset; this can be undone",
             "remove"},
            [this](const auto& ids) { m_edits.setRemoved(ids, true); });
    const QList<QAction*> shown = QList<QAction*>{undo, redo, nullptr} + bulk;
    addBulk({Menu::Edit,
             "Restore",
             {Qt::Key_Insert},
             "Bring back the selected photos, which the status filter Removed shows"},
            [this](const auto& ids) { m_edits.setRemoved(ids, false); });
    addBulk({Menu::Edit,
             "Propose marks",
             {Qt::Key_F5},
             "Have the model count the selected photos; no person's marks change"},
            [this](const auto& ids) {
                for (const PhotoId id : ids) {
                    m_bench.propose(m_photos->records()[m_photos->indexOf(id).row()], WorkerClient::Priority::Later);
                }
            });

    const auto enable = [=, this] {
        undo->setEnabled(m_edits.canUndo());
        redo->setEnabled(m_edits.canRedo());
        const bool any = std::ranges::any_of(m_grids, [&](const PhotoGrid* grid) {
            return m_tabs->currentWidget()->isAncestorOf(grid) && grid->selectionModel()->hasSelection();
        });
        for (QAction* action : bulk) {
            action->setEnabled(any);
        }
    };
    connect(&m_edits, &DatasetEdits::changed, this, enable);
    connect(m_tabs, &QTabWidget::currentChanged, this, enable);
    for (PhotoGrid* grid : m_grids) {
        connect(grid->selectionModel(), &QItemSelectionModel::selectionChanged, this, enable);
        grid->setContextMenuPolicy(Qt::ActionsContextMenu);
        grid->addActions(bulk);
    }
    enable();
    return shown;
}

void DatasetWorkspace::makeReviewActions() {
    const auto onPage = [this](QWidget* page, const ActionSpec& spec, const std::function<void()>& run) {
        return makeAction(this, spec, [this, page, run] {
            m_tabs->setCurrentWidget(page);
            run();
        });
    };
    onPage(m_photosPage, {Menu::Dataset, "Search", {{"Ctrl+F"}}, "Find photos by name"},
           [this] { m_photosPage->focusSearch(); });
    QAction* split =
        onPage(m_splitsPage,
               {Menu::Dataset, "Split anew…", {{"Ctrl+Shift+S"}}, "Assign every photo to train, val or test", "split"},
               [this] {
                   if (const auto choice = askForRatios(this)) {
                       m_splitsPage->splitAnew(choice->first, choice->second);
                   }
               });
    QAction* leaks =
        onPage(m_splitsPage,
               {Menu::Dataset, "Check for leaks", {{"Ctrl+K"}}, "Find copies of one photo in different splits", "leak"},
               [this] { m_splitsPage->checkLeaks(); });
    QAction* mend = onPage(
        m_splitsPage, {Menu::Dataset, "Mend leaks", {{"Ctrl+Shift+K"}}, "Move each family of copies into one split"},
        [this] { m_splitsPage->mendLeaks(); });
    m_splitsPage->setActions(split, leaks, mend);
    QAction* check = onPage(m_checksPage, {Menu::Dataset, "Check labels", {{"Ctrl+L"}}, "Look for slips in the labels"},
                            [this] { m_checksPage->check(); });
    QAction* ask = onPage(
        m_checksPage,
        {Menu::Dataset, "Check with the model", {{"Ctrl+Shift+L"}}, "Have the model count the approved photos first"},
        [this] { m_checksPage->askModel(); });
    m_checksPage->setActions(check, ask);
    makeAction(
        this, {Menu::Dataset, "Caption…", {Qt::Key_F2}, "Name the kind of object that this project counts"}, [this] {
            const QString caption = QInputDialog::getText(this, "Caption", "This project counts:", QLineEdit::Normal,
                                                          toQt(captionOf(m_bench.project())))
                                        .simplified();
            if (!caption.isEmpty()) {
                setCaption(m_bench.project(), caption.toStdString());
            }
        });
}

std::vector<PhotoId> DatasetWorkspace::selection() const {
    std::vector<PhotoId> ids;
    for (const PhotoGrid* grid : m_grids) {
        if (m_tabs->currentWidget()->isAncestorOf(grid)) {
            std::ranges::copy(grid->selectedPhotos(), std::back_inserter(ids));
        }
    }
    return ids;
}

void DatasetWorkspace::openInLabel(PhotoId id) {
    if (PhotoListModel::recordAt(m_photos->indexOf(id)).removed) {
        emit said("Restore this photo to label it.");
    } else {
        emit labelWanted(id, std::nullopt);
    }
}

} // namespace chainlook
