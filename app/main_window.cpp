#include "app/main_window.h"

#include "app/shortcut_sheet.h"
#include "widgets/common/convert.h"
#include "widgets/inspect/inspect_workspace.h"
#include "widgets/train/train_workspace.h"

#include <QApplication>
#include <QBoxLayout>
#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>
#include <QMimeData>
#include <QSettings>
#include <QStandardPaths>
#include <QStatusBar>

namespace chainlook {

fs::path defaultProjectFolder() {
    return toPath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) / "chainlook/default";
}

MainWindow::MainWindow(Project project, fs::path model)
    : m_model(std::move(model)), m_rail(new QToolBar), m_pages(new QStackedWidget), m_hint(makeLabel({}, "quiet")) {
    m_rail->setObjectName("rail");
    m_rail->setMovable(false);
    m_rail->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    addToolBar(Qt::LeftToolBarArea, m_rail);
    setContextMenuPolicy(Qt::NoContextMenu);
    auto* middle = new QWidget;
    auto* column = new QVBoxLayout(middle);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(new Banner);
    column->addWidget(m_pages, 1);
    setCentralWidget(middle);
    m_hint->setWordWrap(false);
    m_hint->setIndent(6);
    m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    statusBar()->addWidget(m_hint, 1);
    setAcceptDrops(true);
    makeWindowActions();
    setProject(std::move(project));
    if (!restoreGeometry(QSettings().value("geometry").toByteArray())) {
        // Room is left for the frame that the window manager adds.
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(16, 48)));
    }
}

MainWindow::~MainWindow() {
    closeProject();
}

void MainWindow::makeWindowActions() {
    makeAction(this, {Menu::File, "New project…", {{"Ctrl+Shift+N"}}, "Start a project in a new folder"},
               [this] { chooseProject(true); });
    makeAction(this, {Menu::File, "Open project…", {{"Ctrl+Shift+O"}}, "Open a project's folder"},
               [this] { chooseProject(false); });
    makeAction(
        this, {Menu::File, "Your name…", {{"Ctrl+U"}}, "Set the name that your changes are recorded under"}, [this] {
            const QString name = QInputDialog::getText(this, "Your name", "Record my changes under:", QLineEdit::Normal,
                                                       Workbench::annotator())
                                     .simplified();
            if (!name.isEmpty()) {
                Workbench::setAnnotator(name);
            }
        });
    makeAction(this, {Menu::File, "Quit", {{"Ctrl+Q"}}, "Close Chainlook; everything is saved already"},
               [this] { close(); });
    makeAction(this, {Menu::Help, "Shortcuts", {Qt::Key_F1, Qt::Key_Question}, "List the keys and mouse gestures"},
               [this] { showShortcutSheet(menuBar()); });
    makeAction(this, {Menu::Help, "About Chainlook", {{"Shift+F1"}}, "What Chainlook is, and is not"}, [this] {
        QMessageBox::about(
            this, "About Chainlook",
            "Chainlook counts ring-handled surgical instruments in a photo, by the Chain-of-Look method (CoLSR).\n\n"
            "It is an aid without clinical validation, and never replaces a count by people.\n\nMIT licence.");
    });
}

void MainWindow::setProject(Project project) {
    closeProject();
    const fs::path folder = fs::canonical(project.folder());
    const bool isDefault = folder == fs::weakly_canonical(defaultProjectFolder());
    setWindowTitle(isDefault ? "Chainlook" : toQt(folder.filename().native()) + " – Chainlook");
    m_bench = std::make_unique<Workbench>(std::move(project), m_model);
    connect(m_bench.get(), &Workbench::failed, this, [this](const QString& message) { showError(this, message); });
    m_count = new CountWorkspace(*m_bench);
    auto* photos = new PhotoListModel(*m_bench, Collection::Dataset, m_bench.get());
    m_label = new LabelWorkspace(*m_bench, photos);
    m_dataset = new DatasetWorkspace(*m_bench, photos);
    addWorkspace(m_count, "Count", "Count a tray and correct the count");
    addWorkspace(m_label, "Label", "Fix and approve the marks on the dataset's photos");
    addWorkspace(m_dataset, "Dataset", "Import, export, and review splits and labels");
    auto* inspect = new InspectWorkspace(*m_bench);
    addWorkspace(new TrainWorkspace(*m_bench, photos), "Train", "Fine-tune the model, and choose the one that counts");
    addWorkspace(inspect, "Inspect", "Score a model, and see why it fails");
    connect(m_label, &LabelWorkspace::importWanted, m_dataset, [this](const std::vector<fs::path>& paths) {
        showWorkspace(m_dataset);
        m_dataset->take(paths);
    });
    const auto openInLabel = [this](PhotoId photo, const std::optional<Mark>& place) {
        showWorkspace(m_label);
        attempt(this, [&] { m_label->open(photo, place); });
    };
    connect(m_dataset, &DatasetWorkspace::labelWanted, m_label, openInLabel);
    connect(inspect, &InspectWorkspace::labelWanted, m_label, openInLabel);
    // A project that holds a dataset and no counts belongs to someone who came to work on that.
    const bool datasetOnly = photos->rowCount() > 0 && m_count->editor().document() == nullptr && !isDefault;
    showWorkspace(datasetOnly ? static_cast<Workspace*>(m_dataset) : m_count);
}

/// The workspaces use the workbench, so they go first.
void MainWindow::closeProject() {
    for (const auto& [workspace, action] : std::exchange(m_switches, {})) {
        delete action;
        delete workspace;
    }
    m_bench.reset();
}

void MainWindow::addWorkspace(Workspace* workspace, const QString& name, const QString& tip) {
    m_pages->addWidget(workspace);
    QAction* action =
        makeAction(this, {Menu::Go, name, {{"Ctrl+" + QString::number(m_pages->count())}}, tip, name.toLower()},
                   [this, workspace] { showWorkspace(workspace); });
    action->setCheckable(true);
    m_rail->addAction(action);
    m_switches[workspace] = action;
    connect(workspace, &Workspace::said, m_hint, [this, workspace](const QString& text) {
        if (m_pages->currentWidget() == workspace) {
            m_hint->setText(text);
        }
    });
}

void MainWindow::showWorkspace(Workspace* workspace) {
    m_hint->clear();
    m_pages->setCurrentWidget(workspace);
    workspace->setFocus();
    for (const auto& [other, action] : m_switches) {
        action->setChecked(other == workspace);
    }

    const std::array<std::pair<Menu, QString>, 10> titles{{{Menu::File, "&File"},
                                                           {Menu::Edit, "&Edit"},
                                                           {Menu::Order, "&Chain"},
                                                           {Menu::Case, "C&ase"},
                                                           {Menu::Dataset, "&Dataset"},
                                                           {Menu::Train, "&Train"},
                                                           {Menu::Inspect, "&Inspect"},
                                                           {Menu::View, "&View"},
                                                           {Menu::Go, "&Go"},
                                                           {Menu::Help, "&Help"}}};
    for (const QAction* entry : menuBar()->actions()) {
        // Actions in a menu keep their shortcuts, even once it has left the bar.
        entry->menu()->clear();
        entry->menu()->deleteLater();
    }
    menuBar()->clear();
    for (const auto& [which, title] : titles) {
        const QList<QAction*> own = actionsFor(which, workspace);
        QList<QAction*> shared = actionsFor(which, this);
        shared.removeIf([this](const QAction* action) { return action->parent() != this; });
        if (own.isEmpty() && shared.isEmpty()) {
            continue;
        }
        QMenu* menu = menuBar()->addMenu(title);
        menu->addActions(own);
        menu->addSeparator();
        menu->addActions(shared);
    }
}

void MainWindow::chooseProject(bool create) {
    const QString folder = create ? QFileDialog::getSaveFileName(this, "Name the new project's folder", {}, {}, nullptr,
                                                                 QFileDialog::ShowDirsOnly)
                                  : QFileDialog::getExistingDirectory(this, "Open a project's folder");
    if (!folder.isEmpty()) {
        setProject(create ? Project::openOrCreate(toPath(folder)) : Project::open(toPath(folder)));
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->hasUrls() || event->mimeData()->hasImage()) {
        // Never a move, after which a file manager would delete the original.
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    attempt(this, [&] {
        const std::vector<fs::path> paths = localFiles(*event->mimeData());
        if (paths.size() == 1 && Project::existsAt(paths.front())) {
            setProject(Project::open(paths.front()));
        } else if (!paths.empty()) {
            dynamic_cast<Workspace&>(*m_pages->currentWidget()).take(paths);
        } else if (m_count->takeData(*event->mimeData())) {
            showWorkspace(m_count);
        } else {
            showError(this, "Only files on this computer can be dropped here.");
        }
    });
}

void MainWindow::closeEvent(QCloseEvent* /*event*/) {
    QSettings().setValue("geometry", saveGeometry());
}

} // namespace chainlook
