#include "widgets/dataset/checks_page.h"

#include "widgets/common/convert.h"
#include "widgets/common/long_task.h"
#include "widgets/common/parts.h"

#include <QBoxLayout>

namespace chainlook {

ChecksPage::ChecksPage(Workbench& bench, PhotoListModel* photos)
    : m_bench(bench), m_photos(photos),
      m_verdict(makeLabel("Finds doubled marks, marks outside the photo, odd sizes, and approved photos on which the "
                          "model is sure of something else.")),
      m_list(new QListWidget) {
    m_list->setObjectName("findings");
    m_list->setUniformItemSizes(true);
    (new QVBoxLayout(this))->addWidget(m_list, 1);
    connect(m_list, &QListWidget::activated, this, [this](const QModelIndex& index) {
        emit findingOpened(m_findings[index.row()].photo, m_findings[index.row()].mark);
    });
    connect(&bench, &Workbench::photoChanged, this, &ChecksPage::proposalEnded);
    connect(&bench, &Workbench::proposalFailed, this, &ChecksPage::proposalEnded);
}

void ChecksPage::setActions(QAction* check, QAction* ask) {
    auto* row = new QHBoxLayout;
    row->addWidget(m_verdict, 1);
    row->addWidget(makeButton(ask));
    row->addWidget(makeButton(check, "primary"));
    dynamic_cast<QVBoxLayout&>(*layout()).insertLayout(0, row);
}

void ChecksPage::check() {
    runLongTask(
        this, "Checking labels…",
        [folder = m_bench.project().folder()](const Progress& progress) {
            return checkDataset(Project::open(folder), progress);
        },
        [this](const std::vector<Finding>& findings) { list(findings); });
}

void ChecksPage::askModel() {
    for (const PhotoRecord& photo : m_photos->records()) {
        if (!photo.removed && photo.status == Status::Approved && !m_bench.project().proposal(photo.id)) {
            m_awaited.insert(photo.id);
            m_bench.propose(photo, WorkerClient::Priority::Later);
        }
    }
    if (m_awaited.empty()) {
        check();
    }
}

void ChecksPage::proposalEnded(PhotoId id) {
    if (m_bench.isProposing(id) || m_awaited.erase(id) == 0) {
        return;
    }
    m_verdict->setText("The model has " + toQt(counted(std::ssize(m_awaited), "photo")) + " left to count…");
    if (m_awaited.empty()) {
        check();
    }
}

void ChecksPage::list(std::vector<Finding> findings) {
    constexpr size_t mostListed = 5000;
    const QString found =
        toQt(counted(std::ssize(findings), "finding")) +
        (findings.size() > mostListed ? QString(", of which the first %1 are listed").arg(mostListed) : "");
    m_verdict->setText(findings.empty() ? "The labels show no slips." : found + ". Double-click one to see it.");
    findings.resize(std::min(findings.size(), mostListed));
    m_findings = std::move(findings);
    m_list->clear();
    for (const Finding& finding : m_findings) {
        m_list->addItem(toQt(describe(finding.kind)) + "  ·  " + m_photos->indexOf(finding.photo).data().toString());
    }
}

} // namespace chainlook
