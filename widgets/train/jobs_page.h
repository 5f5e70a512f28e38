#pragma once

#include "training/studies/job_board.h"
#include "widgets/common/plot.h"
#include "widgets/train/sample_strip.h"

#include <QLabel>
#include <QListWidget>
#include <QProgressBar>
#include <QStackedLayout>
#include <QTimer>

#include <set>

namespace chainlook {

/// The project's jobs, and the chosen one's progress. It resumes jobs that were cut off, and shelves finished models.
class JobsPage : public QWidget {
    Q_OBJECT

public:
    explicit JobsPage(const fs::path& project);
    void setActions(QAction* stop, QAction* resume, QAction* remove);

    void start(const JobFolder& job);
    void stopChosen();
    void resumeChosen();
    void removeChosen();

signals:
    void modelArrived(const chainlook::fs::path& model);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeDetails();
    void refresh();
    void showChosen();
    void collect(const JobFolder& job);
    [[nodiscard]] const JobFolder& chosen() const { return m_jobs.at(m_list->currentRow()); }

    JobBoard m_board;
    std::vector<JobFolder> m_jobs; ///< Newest first.
    std::set<fs::path> m_collected;
    QTimer m_timer;
    QStackedLayout* m_pages;
    QListWidget* m_list;
    QLabel* m_state;
    QLabel* m_message;
    QProgressBar* m_bar;
    QBoxLayout* m_head = nullptr;
    std::map<std::string, Plot*> m_losses;
    Plot* m_validation;
    SampleStrip* m_samples;
    QAction* m_stop = nullptr;
    QAction* m_resume = nullptr;
    QAction* m_remove = nullptr;
};

} // namespace chainlook
