#include "widgets/train/train_workspace.h"

#include "widgets/common/convert.h"
#include "widgets/common/long_task.h"
#include "widgets/common/parts.h"

#include <QFileDialog>
#include <QFormLayout>

namespace chainlook {
namespace {

constexpr const char* modelFilter = "Models (*.safetensors)";

QString dataText(const std::vector<PhotoRecord>& photos, const std::string& model) {
    std::map<Split, int> approved;
    for (const PhotoRecord& photo : photos) {
        approved[photo.split == Split::None ? Split::Train : photo.split] +=
            !photo.removed && photo.status == Status::Approved ? 1 : 0;
    }
    return QString("%1 to learn from, and %2 to validate on.\nIt starts from: %3")
        .arg(toQt(counted(approved[Split::Train], "approved photo")), QString::number(approved[Split::Val]),
             toQt(model));
}

} // namespace

TrainWorkspace::TrainWorkspace(Workbench& bench, PhotoListModel* photos)
    : m_bench(bench), m_minutes(new QDoubleSpinBox), m_options(new OptionsPanel), m_tabs(new QTabWidget),
      m_jobs(new JobsPage(bench.project().folder())), m_models(new ModelsPage(bench)) {
    m_tabs->addTab(m_jobs, "Jobs");
    m_tabs->addTab(m_models, "Models");
    fillWith(this, sideBySide(makeLaunchPanel(photos), m_tabs, nullptr));
    m_jobs->setActions(
        makeAction(this, {Menu::Train, "Stop", {{"Ctrl+."}}, "Stop the chosen job at a checkpoint"},
                   [this] { m_jobs->stopChosen(); }),
        makeAction(this, {Menu::Train, "Resume", {{"Ctrl+R"}}, "Go on from the chosen job's last checkpoint"},
                   [this] { m_jobs->resumeChosen(); }),
        makeAction(this, {Menu::Train, "Delete job…", {{"Ctrl+Del"}}, "Delete the chosen job's log and checkpoint"},
                   [this] { m_jobs->removeChosen(); }));
    makeModelActions();
    connect(m_jobs, &JobsPage::modelArrived, this, [this](const fs::path& model) {
        m_models->choose(model);
        m_tabs->setTabText(1, "Models: a new one is ready");
        emit said("The job has finished. Compare its model with the one in use under Models.");
    });
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] { m_tabs->setTabText(1, "Models"); });
}

QWidget* TrainWorkspace::makeLaunchPanel(PhotoListModel* photos) {
    QAction* start = makeAction(this,
                                {Menu::Train,
                                 "Start training",
                                 {{"Ctrl+Return"}},
                                 "Fine-tune the model in use on the approved photos",
                                 "train"},
                                [this] { prepareJob(); });
    QAction* advanced = makeAction(this,
                                   {Menu::Train,
                                    "Advanced settings",
                                    {{"Ctrl+,"}},
                                    "Show the paper's settings; hiding them restores the defaults"},
                                   [this] {
                                       m_options->reset();
                                       m_options->setVisible(m_options->isHidden());
                                   });
    QLabel* summary = makeLabel({}, "quiet");
    const auto describe = [=, this] { summary->setText(dataText(photos->records(), m_bench.modelName())); };
    whenRowsChange(photos, this, describe);
    connect(&m_bench, &Workbench::modelChanged, this, describe);
    const auto followPreset = [this] {
        const std::vector<ModelEntry> models = m_bench.models();
        const auto inUse = std::ranges::find(models, m_bench.model(), &ModelEntry::file);
        JobSettings defaults =
            defaultSettings(inUse != models.end() && inUse->description.config.paper ? "paper" : "compact");
        defaults.epochs = 0;
        m_options->setDefaults(defaults);
    };
    connect(&m_bench, &Workbench::modelChanged, this, followPreset);
    followPreset();
    m_minutes->setObjectName("minutes");
    m_minutes->setRange(0.1, 10'000);
    m_minutes->setDecimals(1);
    m_minutes->setValue(5);
    m_minutes->setSuffix(" minutes");

    auto* panel = new QWidget;
    panel->setFixedWidth(300);
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins(14, 10, 14, 10);
    auto* form = new QFormLayout;
    form->addRow("Train for", m_minutes);
    column->addWidget(makeLabel("Fine-tune", "title"));
    column->addWidget(summary);
    column->addLayout(form);
    column->addWidget(makeButton(start, "primary"));
    column->addWidget(makeButton(advanced));
    column->addWidget(m_options, 100);
    column->addStretch(1);
    m_options->hide();
    return panel;
}

void TrainWorkspace::makeModelActions() {
    const auto onPage = [this](const ActionSpec& spec, const std::function<void()>& run) {
        return makeAction(this, spec, [this, run] {
            m_tabs->setCurrentWidget(m_models);
            run();
        });
    };
    m_models->setActions(
        onPage({Menu::Train, "Use this model", {{"Ctrl+M"}}, "Count with the chosen model from now on"},
               [this] { m_models->useChosen(); }),
        onPage({Menu::File, "Export model…", {{"Ctrl+E"}}, "Write the chosen model as one file"},
               [this] {
                   if (const QString file =
                           QFileDialog::getSaveFileName(this, "Export the model", "model.safetensors", modelFilter);
                       !file.isEmpty()) {
                       m_models->exportChosen(toPath(file));
                   }
               }),
        onPage({Menu::File, "Import model…", {{"Ctrl+I"}}, "Add a model file to the list"},
               [this] {
                   if (const QString file = QFileDialog::getOpenFileName(
                           this, "Import a model", {}, "Models and checkpoints (*.safetensors *.pth)");
                       !file.isEmpty()) {
                       take({toPath(file)});
                   }
               }),
        onPage({Menu::Train, "Delete model…", {{"Ctrl+Shift+Del"}}, "Delete the chosen model"},
               [this] { m_models->removeChosen(); }));
}

void TrainWorkspace::take(const std::vector<fs::path>& paths) {
    m_tabs->setCurrentWidget(m_models);
    for (const fs::path& path : paths) {
        m_models->importModel(path);
    }
}

void TrainWorkspace::prepareJob() {
    JobSettings settings = m_options->settings();
    m_minutes->interpretText();
    settings.minutes = m_minutes->value();
    const fs::path folder = m_bench.project().folder();
    runLongTask(
        this, "Checking the splits…",
        [folder](const Progress& progress) { return takeSnapshot(Project::open(folder), progress); },
        [=, this](const Snapshot& snapshot) {
            const QString warnings = toQt(joined(snapshot.warnings(), "\n\n"));
            if (!snapshot.leaks.empty() && !confirm(this, warnings, "Train anyway")) {
                return;
            }
            emit said(snapshot.validation.empty() ? warnings.simplified()
                                                  : "The job goes on in the background, even if you close the window.");
            inBackground(
                this, [=, from = m_bench.model()] { return JobBoard(folder).add(snapshot, settings, from); },
                [this](const JobFolder& job) {
                    m_tabs->setCurrentWidget(m_jobs);
                    m_jobs->start(job);
                });
        });
}

} // namespace chainlook
