#include "widgets/inspect/inspect_workspace.h"

#include "widgets/common/convert.h"
#include "widgets/common/long_task.h"
#include "widgets/common/parts.h"
#include "widgets/inspect/comparison.h"
#include "widgets/inspect/report.h"

#include <QFileDialog>

namespace chainlook {

InspectWorkspace::InspectWorkspace(Workbench& bench)
    : m_bench(bench), m_model(new QComboBox), m_split(new QComboBox), m_basis(makeLabel({}, "quiet")),
      m_head(new QHBoxLayout), m_pages(new QStackedLayout), m_tabs(new QTabWidget), m_figures(new FiguresTable),
      m_counts(new Plot), m_density(new Plot), m_gallery(new FailureGallery), m_look(new CloseLook(bench)) {
    QAction* run = makeAction(
        this, {Menu::Inspect, "Score", {Qt::Key_F5}, "Count the chosen split's approved photos with the chosen model"},
        [this] { score(); });
    m_model->setObjectName("model");
    m_model->setMinimumWidth(280);
    m_split->setObjectName("split");
    m_split->addItems({"test", "val", "train", "unsplit", "all"});
    m_head->setContentsMargins(10, 8, 10, 4);
    for (QWidget* widget :
         std::initializer_list<QWidget*>{m_model, makeLabel("on"), m_split, makeButton(run, "primary")}) {
        m_head->addWidget(widget);
    }
    m_head->addWidget(m_basis, 1);
    m_tabs->addTab(makeSummary(), "Summary");
    m_tabs->addTab(m_gallery, "Failures");
    m_tabs->addTab(m_look, "Photo");
    m_pages->addWidget(makeEmptyState("inspect", "See where a model fails",
                                      "Choose a model and a split of approved photos, and press Score.", {}));
    m_pages->addWidget(m_tabs);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(m_head);
    column->addLayout(m_pages, 1);
    makeResultActions();
    connect(m_gallery, &QListWidget::clicked, this, [this](const QModelIndex& index) { lookAt(index.row()); });
    connect(m_gallery, &QListWidget::activated, this, [this](const QModelIndex& index) { lookAt(index.row()); });
    connect(m_tabs, &QTabWidget::currentChanged, this, [this](int tab) {
        emit said(tab == 0 ? "Click a point to see its photo." : comparisonLegend);
        if (m_tabs->currentWidget() == m_look && m_look->photo() != m_evaluation.photos.at(m_index).photo.id) {
            lookAt(m_index);
        }
    });
}

QWidget* InspectWorkspace::makeSummary() {
    auto* page = new QWidget;
    auto* row = new QHBoxLayout(page);
    m_figures->setFixedWidth(320);
    m_counts->setObjectName("counts");
    row->addWidget(m_figures);
    for (Plot* plot : {m_counts, m_density}) {
        row->addWidget(plot, 1);
        connect(plot, &Plot::pointClicked, this, &InspectWorkspace::lookAt);
    }
    return page;
}

void InspectWorkspace::makeResultActions() {
    const auto add = [this](const ActionSpec& spec, const std::function<void()>& run) {
        m_resultActions << makeAction(this, spec, run);
        m_resultActions.last()->setEnabled(false);
        return m_resultActions.last();
    };
    const auto write = [this](const QString& name, const QString& filter) {
        if (const QString file = QFileDialog::getSaveFileName(this, "Export the results", name, filter);
            !file.isEmpty()) {
            exportTo(toPath(
                file.endsWith(name.section('.', -1), Qt::CaseInsensitive) ? file : file + '.' + name.section('.', -1)));
        }
    };
    m_head->addWidget(
        makeButton(add({Menu::File, "Export CSV…", {{"Ctrl+Shift+E"}}, "Write each photo's count and mistakes"},
                       [=] { write("results.csv", "CSV (*.csv)"); })));
    m_head->addWidget(makeButton(
        add({Menu::File, "Export report…", {{"Ctrl+E"}}, "Write one HTML file with the figures, plots and failures"},
            [=] { write("report.html", "HTML (*.html)"); })));
    add({Menu::Go, "Worse photo", {Qt::Key_A}, "Show the photo before this one"}, [this] { lookAt(m_index - 1); });
    add({Menu::Go, "Better photo", {Qt::Key_D}, "Show the photo after this one"}, [this] { lookAt(m_index + 1); });
    add({Menu::View, "Whole photo", {Qt::Key_F}, "Show the whole photo"}, [this] { m_look->canvas().showPhoto(); });
    add({Menu::View, "Zoom to marks", {Qt::Key_Z}, "Zoom to the true marks"}, [this] { m_look->canvas().showMarks(); });
    m_look->addButtons({add({Menu::Inspect,
                             "Walk the chain",
                             {Qt::Key_P},
                             "Step from mark to mark, with what each attends to; again to stop"},
                            [this] {
                                m_tabs->setCurrentWidget(m_look);
                                m_look->togglePlayback();
                            }),
                        add({Menu::Inspect, "Open in Label", {{"Ctrl+L"}}, "Correct this photo's labels"},
                            [this] { emit labelWanted(m_evaluation.photos.at(m_index).photo.id, std::nullopt); })});
}

void InspectWorkspace::take(const std::vector<fs::path>& /*paths*/) {
    showError(this, "Drop photos in Count or Dataset, and models in Train.");
}

void InspectWorkspace::showEvent(QShowEvent* /*event*/) {
    attempt(this, [this] {
        const bool fresh = m_evaluation.photos.empty();
        const fs::path chosen = fresh ? m_bench.model() : m_models.at(m_model->currentIndex()).file;
        m_models = m_bench.models();
        m_model->clear();
        for (const ModelEntry& model : m_models) {
            m_model->addItem(toQt(model.name()));
            if (model.file == chosen) {
                m_model->setCurrentIndex(m_model->count() - 1);
            }
        }
        if (fresh) {
            m_split->setCurrentText(toQt(fairestSplit(m_bench.project())));
        }
    });
}

void InspectWorkspace::score() {
    const ModelEntry model = m_models.at(m_model->currentIndex());
    runLongTask(
        this, "Counting…",
        [model, folder = m_bench.project().folder(), split = m_split->currentText().toStdString()](
            const Progress& progress) { return evaluateModel(Project::open(folder), model.file, split, progress); },
        [this, model](const Evaluation& evaluation) { display(evaluation, model); });
}

void InspectWorkspace::display(const Evaluation& evaluation, const ModelEntry& model) {
    m_evaluation = evaluation;
    m_scored = model;
    m_index = 0;
    const auto failures =
        std::ranges::count_if(evaluation.photos, [](const PhotoResult& one) { return one.mistakes.total() > 0; });
    m_basis->setText(
        toQt(model.name() + " on " + counted(evaluation.scores.photos, "photo") + " of " + evaluation.split));
    m_figures->setColumns({{"", &m_evaluation}});
    m_counts->setChart(countsChart(evaluation));
    m_density->setChart(densityChart(evaluation));
    m_gallery->setEvaluation(evaluation, m_bench.project().shelf());
    m_tabs->setTabText(1, QString("Failures (%1)").arg(failures));
    m_pages->setCurrentIndex(1);
    for (QAction* action : m_resultActions) {
        action->setEnabled(true);
    }
    if (m_look->photo()) {
        m_look->open(evaluation.photos.front().photo.id, model);
    }
    emit said("Click a point to see its photo.");
}

void InspectWorkspace::lookAt(int index) {
    m_index = std::clamp<int>(index, 0, std::ssize(m_evaluation.photos) - 1);
    if (attempt(this, [this] { m_look->open(m_evaluation.photos[m_index].photo.id, m_scored); })) {
        m_tabs->setCurrentWidget(m_look);
        m_look->setFocus();
    }
}

void InspectWorkspace::exportTo(const fs::path& file) {
    inBackground(
        this,
        [file, evaluation = m_evaluation, shelf = m_bench.project().shelf()] {
            writeFile(file,
                      lowerCase(file.extension()) == ".csv" ? evaluation.csv() : evaluationReport(evaluation, shelf));
            return file;
        },
        [this](const fs::path& written) { emit said("Wrote " + toQt(written.native())); });
}

} // namespace chainlook
