#include "widgets/train/models_page.h"

#include "training/jobs/job_settings.h"
#include "widgets/common/background.h"
#include "widgets/common/convert.h"
#include "widgets/common/parts.h"

namespace chainlook {
namespace {

/// An imported model may say anything here, so nothing is taken for granted about its form.
QString historyOf(const ModelEntry& model) {
    if (!model.problem.empty()) {
        return toQt(model.problem);
    }
    const nlohmann::json record = nlohmann::json::parse(model.description.training).flatten();
    const auto text = [&](const std::string& key) {
        const nlohmann::json value = record.is_object() ? record.value('/' + key, nlohmann::json()) : nlohmann::json();
        return value.is_number() ? QString::number(value.get<double>(), 'g', value.is_number_float() ? 3 : 12)
                                 : toQt(value.is_string() ? value.get<std::string>() : value.dump());
    };
    QStringList lines{toQt(model.description.origin), QString("Counts “%1” at a threshold of %2.")
                                                          .arg(toQt(model.description.caption))
                                                          .arg(model.description.threshold)};
    if (record.contains("/steps")) {
        lines << "Trained from: " + text("from")
              << QString("%1 steps on %2 photos, with %3 for validation.")
                     .arg(text("steps"), text("photos"), text("validationPhotos"));
        QStringList settings;
        for (const TrainingOption& option : trainingOptions()) {
            const bool leftOpen =
                !option.leastMeans.empty() && text("settings/" + option.key) == QString::number(option.least);
            settings << toQt(option.title) + ": " +
                            (leftOpen ? toQt(option.leastMeans) : text("settings/" + option.key));
        }
        lines << settings.join(" · ");
    }
    if (record.contains("/scores/mae")) {
        lines << QString("On its validation photos: MAE %1, exact %2, F1 %3.")
                     .arg(text("scores/mae"), text("scores/exact"), text("scores/f1"));
    }
    return lines.join('\n');
}

} // namespace

ModelsPage::ModelsPage(Workbench& bench)
    : m_bench(bench), m_list(new QListWidget), m_history(makeLabel({}, "quiet")), m_basis(makeLabel({}, "heading")),
      m_table(new FiguresTable), m_buttons(new QHBoxLayout) {
    m_list->setObjectName("models");
    m_list->setFixedWidth(230);
    m_list->setWordWrap(true);
    m_history->setObjectName("history");
    auto* details = new QWidget;
    auto* column = new QVBoxLayout(details);
    column->addLayout(m_buttons);
    column->addWidget(m_history);
    column->addWidget(m_basis);
    column->addWidget(m_table, 1);
    fillWith(this, sideBySide(m_list, details, nullptr));
    connect(m_list, &QListWidget::currentRowChanged, this, [this] { attempt(this, [this] { showChosen(); }); });
    connect(&bench, &Workbench::photoChanged, this, [this] { m_scored.clear(); });
    connect(&bench, &Workbench::photosChanged, this, [this] { m_scored.clear(); });
}

ModelsPage::~ModelsPage() {
    *m_stale = true;
}

void ModelsPage::setActions(QAction* use, QAction* write, QAction* read, QAction* remove) {
    m_use = use;
    m_remove = remove;
    m_buttons->addWidget(makeButton(use, "primary"));
    m_buttons->addStretch();
    for (QAction* action : {write, read, remove}) {
        m_buttons->addWidget(makeButton(action));
    }
    choose(m_bench.model());
}

void ModelsPage::choose(const fs::path& file) {
    m_models = m_bench.models();
    {
        const QSignalBlocker quiet(m_list);
        m_list->clear();
        for (const ModelEntry& model : m_models) {
            m_list->addItem(toQt(model.name()) + (model.file == m_bench.model() ? "\n✓ In use" : ""));
            if (m_list->count() == 1 || model.file == file) {
                m_list->setCurrentRow(m_list->count() - 1);
            }
        }
    }
    showChosen();
}

void ModelsPage::useChosen() {
    m_bench.useModel(chosen());
    choose(m_bench.model());
}

void ModelsPage::exportChosen(const fs::path& target) {
    inBackground(
        this,
        [target, file = chosen().file] {
            writeFile(target, readFile(file, largestModel));
            return true;
        },
        [](bool) {});
}

void ModelsPage::importModel(const fs::path& file) {
    inBackground(
        this, [file, folder = m_bench.project().folder()] { return addModel(folder, file); },
        [this](const fs::path& copy) { choose(copy); });
}

void ModelsPage::removeChosen() {
    if (confirm(this, "Delete “" + toQt(chosen().name()) + "” for good?", "Delete")) {
        removeModel(m_bench.project(), chosen());
        choose(m_bench.model());
    }
}

void ModelsPage::showEvent(QShowEvent* /*event*/) {
    attempt(this, [this] { choose(fs::path(chosen().file)); });
}

void ModelsPage::showChosen() {
    m_history->setText(historyOf(chosen()));
    m_remove->setEnabled(!chosen().id.empty() && chosen().file != m_bench.model());
    m_use->setEnabled(false);
    m_table->setColumns({});
    m_basis->clear();
    *std::exchange(m_stale, std::make_shared<std::atomic<bool>>(false)) = true;
    if (isVisible() && chosen().problem.empty()) {
        compare();
    }
}

void ModelsPage::compare() {
    const bool inUse = chosen().file == m_bench.model();
    const std::string split = fairestSplit(m_bench.project());
    if (approvedPhotos(m_bench.project(), split).empty()) {
        m_basis->setText("There are no approved photos to compare models on.");
        m_use->setEnabled(!inUse);
        return;
    }
    // A model in use that is lost or damaged must not stand in the way of choosing another.
    const bool bothWork = std::ranges::any_of(
        m_models, [&](const ModelEntry& model) { return model.file == m_bench.model() && model.problem.empty(); });
    std::vector<std::pair<QString, const Evaluation*>> columns;
    for (const fs::path& file :
         inUse || !bothWork ? std::vector{chosen().file} : std::vector{m_bench.model(), chosen().file}) {
        if (m_scored.contains(file)) {
            columns.emplace_back(file == m_bench.model() ? "In use" : "This model", &m_scored.at(file));
            continue;
        }
        m_basis->setText("Comparing…");
        const auto score = [file, split, folder = m_bench.project().folder(),
                            stale = m_stale]() -> std::optional<Evaluation> {
            try {
                return evaluateModel(Project::open(folder), file, split, [&](size_t, size_t) { return !*stale; });
            } catch (const Cancelled&) {
                return std::nullopt;
            }
        };
        inBackground(this, score, [this, stale = m_stale](const std::optional<Evaluation>& evaluation) {
            if (evaluation && !*stale) {
                m_scored[evaluation->model] = *evaluation;
                compare();
            }
        });
        return;
    }
    const QString photos =
        toQt(counted(columns.front().second->scores.photos, split == "all" ? "approved photo" : split + " photo"));
    m_basis->setText("On " + photos +
                     (split == "all" ? ", which a model trained here has seen, so that they flatter it" : ""));
    m_table->setColumns(columns);
    m_use->setEnabled(!inUse);
}

} // namespace chainlook
