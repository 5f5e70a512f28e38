#include "widgets/count/count_workspace.h"

#include "dataset/photos/photo_list.h"
#include "widgets/canvas/tally_panel.h"
#include "widgets/common/convert.h"
#include "widgets/common/parts.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMimeData>

namespace chainlook {
namespace {

constexpr std::string_view lastShownKey = "count.photo";

} // namespace

CountWorkspace::CountWorkspace(Workbench& bench)
    : m_bench(bench), m_photos(new PhotoListModel(bench, Collection::Clinical, this)),
      m_newestFirst(new PhotoFilter(m_photos)), m_editor(new PhotoEditor(bench, MarkTool::Mode::Points)),
      m_strip(new PhotoGrid(m_newestFirst, 136)), m_pages(new QStackedLayout(this)) {
    m_intake.setMaxThreadCount(1);
    m_newestFirst->arrange(isPresent, orderBy([](const PhotoRecord& photo) { return -photo.id; }));
    QAction* open = makeAction(this, {Menu::File, "Open photo…", {{"Ctrl+O"}}, "Count one or more photos", "open"},
                               [this] { choosePhotos(); });
    QAction* paste = makeAction(
        this, {Menu::File, "Paste photo", {{"Ctrl+V"}}, "Count the photo on the clipboard", "paste"}, [this] {
            if (const QMimeData* clipboard = QGuiApplication::clipboard()->mimeData();
                clipboard == nullptr || !takeData(*clipboard)) {
                showError(this, "There is no photo on the clipboard.");
            }
        });
    QAction* sample =
        makeAction(this, {Menu::File, "Try a sample tray", {{"Ctrl+T"}}, "Count a rendered tray", "photo"},
                   [this] { take({resourcePath("sample_tray.jpg")}); });
    m_editor->addEditAction({Menu::File,
                             "Remove from the list",
                             {{"Ctrl+W"}},
                             "Take this photo off the list; opening it again brings its marks back"},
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
    m_editor->prependToToolBar({open, paste});

    m_pages->addWidget(makeEmptyState(
        "count", "Drop a photo of a tray here",
        "Take it from above, with every ring handle in view.\nThe photo stays on this computer.", {open, sample}));
    m_pages->addWidget(makeCountingPage());
    connect(m_editor, &PhotoEditor::said, this, &Workspace::said);
    connect(m_editor, &PhotoEditor::changed, this, &CountWorkspace::followEditor);
    connect(m_newestFirst, &QAbstractItemModel::modelReset, this, &CountWorkspace::followEditor);
    connect(m_strip, &PhotoGrid::photoClicked, this, [this](PhotoId id) { attempt(this, [&] { display(id); }); });
    setFocusProxy(m_editor);
    if (const PhotoId last = toQt(bench.project().setting(lastShownKey)).toLongLong();
        m_newestFirst->indexOf(last).isValid()) {
        m_editor->open(last);
    }
}

CountWorkspace::~CountWorkspace() {
    m_intake.clear();
}

QWidget* CountWorkspace::makeCountingPage() {
    auto* tally = new TallyPanel(*m_editor);
    QLabel* source = makeLabel({}, "quiet");
    connect(m_editor, &PhotoEditor::changed, source, [this, source] {
        if (const Document* document = m_editor->document()) {
            source->setText(
                source->fontMetrics().elidedText(shortName(document->photo().file.name), Qt::ElideMiddle, 215) +
                "\nAdded " + localTime(document->photo().added));
        }
    });
    tally->column().addStretch();
    tally->column().addWidget(source);
    tally->column().addWidget(makeLabel(
        "Only ring-handled instruments are counted. This is an aid without clinical validation: check each mark.",
        "quiet"));
    m_strip->makeStrip();
    return sideBySide(m_strip, m_editor, tally);
}

void CountWorkspace::take(const std::vector<fs::path>& paths) {
    ++m_batches;
    for (const fs::path& path : paths) {
        attempt(this, [&] {
            for (const fs::path& file : photosAt(path)) {
                addPhoto(file, [file] { return readFile(file, maxPhotoBytes); }, m_batches);
            }
        });
    }
}

bool CountWorkspace::takeData(const QMimeData& mime) {
    if (const std::vector<fs::path> files = localFiles(mime); !files.empty()) {
        take(files);
    } else if (const auto image = mime.imageData().value<QImage>(); !image.isNull()) {
        addPhoto(
            toPath(QDateTime::currentDateTime().toString("'Pasted' yyyy-MM-dd HH.mm.ss'.png'")),
            [image] { return encodeImage(image, "PNG", 80).toStdString(); }, ++m_batches);
    } else {
        return false;
    }
    return true;
}

void CountWorkspace::addPhoto(const fs::path& name, const std::function<std::string()>& read, int batch) {
    const auto store = [name, read, shelf = m_bench.project().shelf()] { return shelf.store(read(), name, true).file; };
    inBackground(
        this, store,
        [this, batch](const PhotoFile& file) {
            const PhotoRecord photo = m_bench.project().photo(m_bench.project().addPhoto(file, Collection::Clinical));
            emit m_bench.photosChanged();
            if (std::exchange(m_shownBatch, batch) != batch) {
                display(photo.id);
            } else if (photo.status == Status::Unlabelled) {
                m_bench.propose(photo, WorkerClient::Priority::Later);
            }
        },
        &m_intake);
}

void CountWorkspace::choosePhotos() {
    QStringList patterns;
    for (const std::string_view extension : photoExtensions()) {
        patterns << '*' + toQt(extension) << '*' + toQt(extension).toUpper();
    }
    std::vector<fs::path> files;
    for (const QString& name :
         QFileDialog::getOpenFileNames(this, "Open photos", {}, "Photos (" + patterns.join(' ') + ");;All files (*)",
                                       nullptr, QFileDialog::HideNameFilterDetails)) {
        files.push_back(toPath(name));
    }
    take(files);
}

void CountWorkspace::display(PhotoId id) {
    m_editor->open(id);
    m_editor->setFocus();
    m_bench.project().setSetting(lastShownKey, std::to_string(id));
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
    m_bench.project().setRemoved(m_editor->document()->photo().id, true);
    m_editor->closePhoto();
    emit m_bench.photosChanged();
    if (m_newestFirst->rowCount() > 0) {
        display(m_newestFirst->record(0).id);
    }
}

void CountWorkspace::followEditor() {
    const Document* document = m_editor->document();
    m_pages->setCurrentIndex(document != nullptr ? 1 : 0);
    m_strip->setVisible(m_newestFirst->rowCount() > 1);
    if (document != nullptr) {
        m_strip->setCurrentIndex(m_newestFirst->indexOf(document->photo().id));
    }
}

} // namespace chainlook
