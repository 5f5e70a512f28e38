#include "widgets/train/jobs_page.h"

#include "widgets/common/background.h"
#include "widgets/common/convert.h"
#include "widgets/common/parts.h"

#include <QGridLayout>

namespace chainlook {
namespace {

using State = JobStatus::State;

QString durationText(double seconds) {
    const auto whole = static_cast<int>(seconds);
    return whole < 60 ? QString("%1 s").arg(whole) : QString("%1 min %2 s").arg(whole / 60).arg(whole % 60);
}

QString stateText(const JobFolder& job, const JobStatus& status, const JobProgress& progress) {
    if (status.isActive() && job.stopAsked()) {
        return "Stopping…";
    }
    if (status.state == State::Running) {
        const std::optional<double> left = progress.secondsLeft(job.settings());
        return progress.steps.empty() || !left ? "Preparing…" : "Training: about " + durationText(*left) + " left";
    }
    return toQt(nameOf(status.state)) +
           (progress.steps.empty() ? "" : " after " + durationText(progress.steps.back().seconds));
}

} // namespace

JobsPage::JobsPage(const fs::path& project)
    : m_board(project), m_pages(new QStackedLayout(this)), m_list(new QListWidget), m_state(makeLabel({}, "heading")),
      m_message(makeLabel({}, "notice")), m_bar(new QProgressBar), m_validation(new Plot), m_samples(new SampleStrip) {
    m_list->setObjectName("jobs");
    m_list->setFixedWidth(130);
    m_pages->addWidget(makeEmptyState("train", "Teach the model your trays",
                                      "Approve photos in Label, choose a time and press Start training.\nFive photos "
                                      "and two minutes are enough to begin.",
                                      {}));
    m_pages->addWidget(sideBySide(m_list, makeDetails(), nullptr));
    connect(m_list, &QListWidget::currentRowChanged, this, [this] { attempt(this, [this] { showChosen(); }); });
    connect(&m_timer, &QTimer::timeout, this, [this] { attempt(this, [this] { refresh(); }); });
    m_timer.setInterval(500);
    QTimer::singleShot(0, this, [this] {
        attempt(this, [this] {
            for (const JobFolder& job : m_board.jobs()) {
                if (job.status().state == State::Interrupted) {
                    m_board.start(job);
                }
            }
            refresh();
        });
    });
}

QWidget* JobsPage::makeDetails() {
    auto* details = new QWidget;
    auto* column = new QVBoxLayout(details);
    m_state->setObjectName("jobState");
    m_head = new QHBoxLayout;
    m_head->addWidget(m_state, 1);
    m_bar->setRange(0, 1000);
    m_bar->setTextVisible(false);
    auto* grid = new QGridLayout;
    m_validation->setObjectName("validationPlot");
    grid->addWidget(m_validation, 0, 0);
    for (const char* name : {"classification", "localisation", "neighboring", "similarity", "shape"}) {
        const int place = grid->count();
        grid->addWidget(m_losses[name] = new Plot, place / 3, place % 3);
    }
    column->addLayout(m_head);
    column->addWidget(m_bar);
    column->addWidget(m_message);
    column->addLayout(grid, 5);
    column->addWidget(m_samples, 3);
    return details;
}

void JobsPage::setActions(QAction* stop, QAction* resume, QAction* remove) {
    m_stop = stop;
    m_resume = resume;
    m_remove = remove;
    for (QAction* action : {stop, resume, remove}) {
        action->setEnabled(false);
        m_head->addWidget(makeButton(action));
    }
}

void JobsPage::start(const JobFolder& job) {
    m_board.start(job);
    refresh();
    m_list->setCurrentRow(0);
}

void JobsPage::stopChosen() {
    chosen().setStopAsked(true);
    refresh();
}

void JobsPage::resumeChosen() {
    m_board.start(chosen());
    refresh();
}

void JobsPage::removeChosen() {
    if (confirm(this, "Delete this job's log and checkpoint? A model that it finished stays in the list of models.",
                "Delete")) {
        fs::remove_all(chosen().path());
        refresh();
    }
}

void JobsPage::showEvent(QShowEvent* /*event*/) {
    attempt(this, [this] { refresh(); });
}

void JobsPage::refresh() {
    const fs::path before = m_list->currentRow() >= 0 ? chosen().path() : fs::path();
    m_jobs = m_board.jobs();
    std::ranges::reverse(m_jobs);
    bool anyActive = false;
    {
        const QSignalBlocker quiet(m_list);
        while (m_list->count() > std::ssize(m_jobs)) {
            delete m_list->takeItem(0);
        }
        for (int row = 0; row < std::ssize(m_jobs); ++row) {
            const JobFolder& job = m_jobs[row];
            const JobStatus status = job.status();
            if (row == m_list->count()) {
                m_list->addItem("");
            }
            m_list->item(row)->setText("Job " + toQt(job.path().filename().native()) + '\n' +
                                       toQt(nameOf(status.state)));
            if (row == 0 || job.path() == before) {
                m_list->setCurrentRow(row);
            }
            anyActive |= status.isActive();
            if (status.state == State::Finished && fs::exists(job.modelFile()) &&
                m_collected.insert(job.path()).second) {
                collect(job);
            }
        }
    }
    m_pages->setCurrentIndex(m_jobs.empty() ? 0 : 1);
    // In view, it also notices jobs that the command line starts.
    if (anyActive || isVisible()) {
        m_timer.start();
    } else {
        m_timer.stop();
    }
    showChosen();
}

void JobsPage::collect(const JobFolder& job) {
    inBackground(
        this, [board = m_board, job] { return board.collect(job); },
        [this, job](const fs::path& model) {
            m_collected.erase(job.path());
            emit modelArrived(model);
        });
}

void JobsPage::showChosen() {
    const std::optional<JobStatus> status = m_list->currentRow() >= 0 ? std::optional(chosen().status()) : std::nullopt;
    m_stop->setEnabled(status && status->isActive());
    m_resume->setEnabled(status && !status->isActive() && status->state != State::Finished);
    m_remove->setEnabled(status && !status->isActive() && !m_collected.contains(chosen().path()));
    if (!status || !isVisible()) {
        return;
    }
    const JobProgress progress = chosen().progress();
    m_state->setText(stateText(chosen(), *status, progress));
    m_message->setText(toQt(status->message));
    m_message->setVisible(!status->message.empty());
    m_bar->setValue(static_cast<int>(1000 * progress.done()));
    for (const auto& [name, plot] : m_losses) {
        Chart chart{.title = toQt(name).left(1).toUpper() + toQt(name).mid(1) + " loss",
                    .xTitle = "% of the job",
                    .joined = true,
                    .xEnd = 100};
        for (const StepReport& step : progress.steps) {
            if (const auto loss = step.losses.find(name); loss != step.losses.end()) {
                chart.points << QPointF(100 * step.done, loss->second);
            }
        }
        plot->setChart(chart);
    }
    Chart chart{.title =
                    progress.validations.empty() && !progress.steps.empty() ? "No validation photos" : "Validation MAE",
                .xTitle = "% of the job",
                .joined = true,
                .xEnd = 100};
    for (const ValidationReport& validation : progress.validations) {
        chart.points << QPointF(100 * validation.done, validation.mae);
        chart.title = QString("Validation MAE: %1").arg(validation.mae, 0, 'f', 2);
    }
    m_validation->setChart(chart);
    m_samples->follow(chosen().samplesFile());
}

} // namespace chainlook
