#include "widgets/cases/case_controls.h"

#include "dataset/cases/count_sheet.h"
#include "widgets/cases/case_dialogs.h"
#include "widgets/cases/case_report.h"
#include "widgets/cases/count_dialogs.h"
#include "widgets/cases/discrepancy_log.h"
#include "widgets/common/background.h"
#include "widgets/common/convert.h"
#include "widgets/common/form_dialog.h"
#include "widgets/common/parts.h"

#include <QFileDialog>
#include <QTextBrowser>

namespace chainlook {

CaseControls::CaseControls(CaseDesk& desk, std::function<PhotoId()> shown)
    : m_desk(desk), m_shown(std::move(shown)), m_panel(new QWidget), m_balance(new BalanceView) {
    makeBar();
    makePanel();
    connect(&desk, &CaseDesk::changed, this, &CaseControls::refresh);
}

void CaseControls::setHeld(bool held) {
    m_held = held;
    refresh();
}

void CaseControls::refresh() {
    for (const auto& update : m_updates) {
        update();
    }
}

QAction* CaseControls::addCaseAction(const ActionSpec& spec, const std::function<void()>& run,
                                     const std::function<bool()>& enabled) {
    QAction* action = makeAction(this, spec, run);
    m_updates.emplace_back([this, action, enabled] { action->setEnabled(!m_held && enabled()); });
    return action;
}

void CaseControls::makeBar() {
    setObjectName("caseBar");
    setAttribute(Qt::WA_StyledBackground);
    setProperty("touch", true);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 5, 8, 5);
    QLabel* title = makeLabel({}, "title");
    title->setObjectName("case");
    title->setWordWrap(false);
    title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row->addWidget(title, 1);
    m_updates.emplace_back([this, title] {
        const Case& surgery = m_desk.current();
        title->setText(m_desk.hasCase() ? toQt(surgery.reference +
                                               (surgery.closure() != nullptr ? ", closed as " + surgery.state() : ""))
                                        : "Quick count");
    });
    const auto place = [&](QAction* action, const std::function<bool()>& visible) {
        QPushButton* button = makeButton(action);
        row->addWidget(button);
        m_updates.emplace_back([=] { button->setVisible(visible()); });
    };
    const auto always = [] { return true; };
    const auto hasCase = [this] { return m_desk.hasCase(); };
    const auto isCounting = [this] { return m_desk.isCounting(); };

    for (const Phase phase : allPhases) {
        const QString name = toQt(titleOf(phase)).remove(" count");
        QAction* action = addCaseAction(
            {Menu::Case,
             name,
             {{QString("Alt+%1").arg(static_cast<int>(phase) + 1)}},
             "Make the count under way: " + toQt(titleOf(phase))},
            [this, phase] {
                refresh();
                m_desk.editDraft([&](Draft& draft) { draft.phase = phase; });
            },
            [this, phase] {
                return m_desk.isCounting() &&
                       (m_desk.draft().amends > 0 ? phase == m_desk.draft().phase
                                                  : (phase == Phase::Initial) == m_desk.current().counts.empty());
            });
        action->setCheckable(true);
        m_updates.emplace_back([this, action, phase, name] {
            const bool wasSigned = std::ranges::any_of(
                m_desk.current().counts, [&](const SignedCount& one) { return one.count.phase == phase; });
            action->setText((wasSigned ? "✓ " : "") + name);
            action->setChecked(m_desk.isCounting() && m_desk.draft().phase == phase);
        });
        place(action, isCounting);
    }
    row->addSpacing(18);
    place(addCaseAction(
              {Menu::Case, "New case…", {{"Ctrl+N"}}, "Start a case, whose counts are signed and recorded"},
              [this] { startCase(parentWidget(), m_desk, m_desk.hasCase() ? 0 : m_shown()); }, always),
          [this] { return !m_desk.isCounting(); });
    place(addCaseAction(
              {Menu::Case, "Record…", {{"Ctrl+R"}}, "Read what was signed"}, [this] { showRecord(); }, hasCase),
          hasCase);
    place(addCaseAction(
              {Menu::Case, "Export…", {{"Ctrl+E"}}, "Save the record as PDF, CSV, JSON and FHIR"},
              [this] { exportRecord(); }, hasCase),
          [this] { return m_desk.hasCase() && !m_desk.isCounting(); });
    place(addCaseAction(
              {Menu::Case,
               "Close case…",
               {{"Ctrl+Shift+Return"}},
               "End the case as correct, resolved, unresolved or waived"},
              [this] { closeCase(parentWidget(), m_desk); },
              [this] { return m_desk.hasCase() && m_desk.current().closure() == nullptr; }),
          isCounting);
    place(addCaseAction(
              {Menu::Case, "Cases…", {{"Ctrl+F"}}, "Search and open cases"},
              [this] { findCase(parentWidget(), m_desk); }, always),
          always);
    addCaseAction(
        {Menu::Case, "Back to quick counts", {{"Ctrl+Shift+W"}}, "Put the case aside; nothing is lost"},
        [this] { m_desk.open(0); }, hasCase);
    addCaseAction(
        {Menu::Case, "Amend a count…", {{"Ctrl+Shift+A"}}, "Correct a signed count with a signed amendment"},
        [this] { amendCount(parentWidget(), m_desk); }, [this] { return !m_desk.current().counts.empty(); });
    addCaseAction(
        {Menu::Case, "Purge photos…", {{"Ctrl+Shift+Del"}}, "Delete a closed case's photos, and record that"},
        [this] { purgePhotos(parentWidget(), m_desk); }, [this] { return m_desk.current().closure() != nullptr; });
}

void CaseControls::makePanel() {
    const auto isCounting = [this] { return m_desk.isCounting(); };
    QAction* type = addCaseAction(
        {Menu::Case, "Type a line…", {{"Ctrl+L"}}, "Count items without rings, or off the table"},
        [this] { typeLine(parentWidget(), m_desk, {}); }, isCounting);
    QAction* sheet = addCaseAction(
        {Menu::Case, "Sheet…", {{"Ctrl+I"}}, "Import the count sheet from CSV"}, [this] { importSheet(); }, isCounting);
    QAction* assign = addCaseAction(
        {Menu::Case, "Types…", {Qt::Key_T}, "Assign a stretch of marks to a type of the sheet"},
        [this] { assignType(parentWidget(), m_desk, m_shown()); },
        [this] { return m_desk.counted(m_shown()) != nullptr; });
    QAction* log = addCaseAction(
        {Menu::Case, "Log…", {{"Ctrl+D"}}, "Open the discrepancy log"},
        [this] { showDiscrepancyLog(parentWidget(), m_desk); }, [this] { return m_desk.hasCase(); });
    QAction* sign = addCaseAction(
        {Menu::Case, "Sign…", {{"Ctrl+Return"}}, "Have two people sign this count; a difference opens the log first"},
        [this] { (m_desk.balance().differs() ? showDiscrepancyLog : signCount)(parentWidget(), m_desk); },
        [this] { return m_desk.isReady(); });
    addCaseAction(
        {Menu::Case, "Discard this count…", {{"Ctrl+Shift+D"}}, "Start the unsigned count anew"},
        [this] {
            if (confirm(parentWidget(), "Discard the unsigned count? Its photos stay among the quick counts.",
                        "Discard")) {
                m_desk.change([](CaseBook& book, CaseId id) { book.discardDraft(id); });
            }
        },
        [this] { return !m_desk.draft().isEmpty() || m_desk.draft().amends > 0; });
    connect(m_balance, &BalanceView::lineChosen, this, [this](const QString& item) {
        if (m_desk.isCounting()) {
            typeLine(parentWidget(), m_desk, item);
        }
    });

    m_panel->setProperty("touch", true);
    auto* grid = new QGridLayout(m_panel);
    grid->setContentsMargins(14, 8, 14, 10);
    QLabel* heading = makeLabel({}, "heading");
    heading->setObjectName("phase");
    grid->addWidget(heading, 0, 0, 1, 4);
    grid->addWidget(m_balance, 1, 0, 1, 4);
    grid->setRowStretch(1, 1);
    int column = 0;
    for (QAction* action : {type, sheet, assign, log}) {
        grid->addWidget(makeButton(action), 2, column++);
    }
    grid->addWidget(makeButton(sign, "primary"), 3, 0, 1, 4);

    m_updates.emplace_back([this, heading, sign] {
        const std::vector<const SignedCount*> standing = m_desk.current().standing();
        sign->setText(m_desk.isReady() && m_desk.balance().differs() ? "Look into the difference…" : "Sign…");
        // Between counts the last one stays in view, and with it any difference.
        if (m_desk.draft().isEmpty() && m_desk.draft().amends == 0 && !standing.empty()) {
            const auto& [stamp, count] = *standing.back();
            heading->setText(toQt(titleOf(count.phase)) + ", signed " + localTime(stamp.made));
            m_balance->display(balanceOf(m_desk.current(), count, stamp.record));
        } else if (m_desk.hasCase()) {
            heading->setText(toQt(titleOf(m_desk.draft().phase)) + (m_desk.draft().amends > 0 ? ", amendment" : "") +
                             ", not signed");
            m_balance->display(m_desk.balance(), m_desk.isReady() ? "" : "Not counted yet");
        }
    });
}

void CaseControls::importSheet() {
    if (const QString file = QFileDialog::getOpenFileName(this, "Import a count sheet", {},
                                                          "Count sheets (*.csv *.tsv *.txt *.CSV);;All files (*)");
        !file.isEmpty()) {
        confirmSheet(parentWidget(), m_desk, readCountSheet(toPath(file)));
    }
}

void CaseControls::showRecord() {
    auto* dialog = new FormDialog(parentWidget(), "Record");
    auto* page = new QTextBrowser;
    page->setObjectName("paper");
    page->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    page->setMinimumSize(760, window()->height() * 7 / 10);
    dialog->form().addRow(page);
    dialog->addButton("Export…", [this] { exportRecord(); });
    inBackground(
        page,
        [surgery = m_desk.current(), shelf = m_desk.bench().project().shelf()] { return CaseReport(surgery, shelf); },
        [page](const CaseReport& report) { report.fill(*page->document()); });
    dialog->present();
}

void CaseControls::exportRecord() {
    if (const QString parent = QFileDialog::getExistingDirectory(this, "Export the case into"); !parent.isEmpty()) {
        emit said("Exporting…");
        inBackground(
            this,
            [surgery = m_desk.current(), shelf = m_desk.bench().project().shelf(), parent] {
                return exportCase(surgery, shelf, toPath(parent));
            },
            [this](const fs::path& folder) {
                emit said("Exported to " + toQt(folder.native()) + ". Print case.pdf from there.");
            });
    }
}

} // namespace chainlook
