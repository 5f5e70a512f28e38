#include "widgets/cases/case_dialogs.h"

#include "dataset/cases/case_tables.h"
#include "dataset/files/text.h"
#include "widgets/common/background.h"
#include "widgets/common/convert.h"
#include "widgets/common/form_dialog.h"
#include "widgets/common/parts.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QRadioButton>
#include <QTableWidget>

namespace chainlook {

namespace {

constexpr int mostListed = 200;

void listCases(QTableWidget& table, const std::vector<Case>& cases, const std::string& search) {
    table.setRowCount(0);
    for (const Case& surgery : cases) {
        if (table.rowCount() == mostListed) {
            break;
        }
        if (!caseMatches(surgery, search)) {
            continue;
        }
        const int row = table.rowCount();
        table.insertRow(row);
        int column = 0;
        for (const QString& text : {toQt(surgery.reference), localTime(surgery.opened.made), toQt(surgery.state()),
                                    toQt(joined(caseSummary(surgery).at("signers")))}) {
            table.setItem(row, column++, new QTableWidgetItem(text));
        }
        table.item(row, 0)->setData(Qt::UserRole, QVariant::fromValue(surgery.id));
    }
    table.setCurrentCell(0, 0);
}

} // namespace

void startCase(QWidget* parent, CaseDesk& desk, PhotoId shown) {
    auto* dialog = new FormDialog(parent, "New case");
    const QLineEdit* reference = dialog->addText("Reference");
    dialog->form().addRow(makeLabel("A case or theatre number. Never a patient's name: it cannot be erased.", "quiet"));
    auto* useShown = new QCheckBox("Use the photo on the screen for the initial count");
    dialog->form().addRow(useShown);
    dialog->form().setRowVisible(useShown, shown > 0);
    dialog->ask("Start", [=, &desk] {
        CaseBook book(desk.bench().project());
        const CaseId id = book.open(typed(reference));
        if (useShown->isChecked()) {
            book.addPhoto(id, shown);
        }
        desk.open(id);
    });
}

void findCase(QWidget* parent, CaseDesk& desk) {
    auto* dialog = new FormDialog(parent, "Cases");
    QLineEdit* search = dialog->addText("Search");
    search->setPlaceholderText("Reference, signer, outcome, or a date as year-month-day");
    auto* table = new QTableWidget(0, 4);
    makePlain(*table);
    table->setHorizontalHeaderLabels({"Reference", "Opened", "Outcome", "Signers"});
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->verticalHeader()->setDefaultSectionSize(44);
    table->setMinimumSize(860, 380);
    dialog->form().addRow(table);
    dialog->form().addRow(makeLabel(QString("The newest %1 that match are listed.").arg(mostListed), "quiet"));
    inBackground(
        dialog,
        [folder = desk.bench().project().folder()] {
            Project project = Project::open(folder);
            return std::make_shared<const std::vector<Case>>(CaseBook(project).list());
        },
        [=](const std::shared_ptr<const std::vector<Case>>& cases) {
            const auto list = [=] { listCases(*table, *cases, typed(search)); };
            QObject::connect(search, &QLineEdit::textChanged, table, list);
            list();
        });
    const auto open = [=, &desk] {
        if (table->currentRow() < 0) {
            throw std::runtime_error("No case matches.");
        }
        desk.open(table->item(table->currentRow(), 0)->data(Qt::UserRole).toLongLong());
    };
    QObject::connect(table, &QTableWidget::cellDoubleClicked, dialog, [=] {
        if (dialog->attempt(open)) {
            dialog->accept();
        }
    });
    dialog->ask("Open", open);
}

void amendCount(QWidget* parent, CaseDesk& desk) {
    auto* dialog = new FormDialog(parent, "Amend a count");
    dialog->form().addRow(makeLabel("You get a copy to correct and sign. The record keeps both.", "quiet"));
    auto* choice = new QComboBox;
    for (const SignedCount* one : desk.current().standing()) {
        choice->addItem(toQt(titleOf(one->count.phase)) + ", " + localTime(one->stamp.made),
                        QVariant::fromValue(one->stamp.record));
    }
    choice->setCurrentIndex(choice->count() - 1);
    dialog->addField("Count", choice);
    dialog->ask("Amend", [=, &desk] {
        desk.change([&](CaseBook& book, CaseId id) { book.amend(id, choice->currentData().toLongLong()); });
        emit desk.bench().photosChanged();
    });
}

void closeCase(QWidget* parent, CaseDesk& desk) {
    auto* dialog = new FormDialog(parent, "Close the case");
    auto* endings = new QButtonGroup(dialog);
    const std::array<std::pair<Ending, QString>, 4> choices{
        {{Ending::Correct, "Correct: the numbers agree"},
         {Ending::Resolved, "Resolved: they differed, and now agree"},
         {Ending::Unresolved, "Unresolved: something is not accounted for"},
         {Ending::Waived, "Waived: the count was not completed"}}};
    for (const auto& [ending, text] : choices) {
        auto* button = new QRadioButton(text);
        button->setObjectName(toQt(keyOf(ending)));
        button->setEnabled(obstacleTo(ending, desk.current(), desk.draft()).empty());
        endings->addButton(button, static_cast<int>(ending));
        dialog->form().addRow(button);
    }
    if (const std::string obstacle = obstacleTo(Ending::Correct, desk.current(), desk.draft()); obstacle.empty()) {
        endings->button(static_cast<int>(desk.current().log.empty() ? Ending::Correct : Ending::Resolved))
            ->setChecked(true);
    } else {
        dialog->form().addRow(makeLabel("⚠ " + toQt(obstacle), "notice"));
    }
    QLineEdit* reason = dialog->addText("Reason");
    reason->setPlaceholderText("Needed unless the case is correct");
    const QLineEdit* name = dialog->addText("Your name");
    dialog->ask("Close the case", [=, &desk] {
        if (endings->checkedId() < 0) {
            throw std::runtime_error("Choose how the case ends.");
        }
        desk.change([&](CaseBook& book, CaseId id) {
            book.close(id, static_cast<Ending>(endings->checkedId()), typed(reason), typed(name));
        });
        desk.bench().backUpSoon();
    });
}

void purgePhotos(QWidget* parent, CaseDesk& desk) {
    auto* dialog = new FormDialog(parent, "Purge the case's photos");
    dialog->form().addRow(
        makeLabel("The photos are deleted from this project for good. The counts, the marks and the photos' hashes "
                  "stay, with a record of this. Originals and exports elsewhere are not touched.",
                  "notice"));
    const QLineEdit* reason = dialog->addText("Reason");
    const QLineEdit* name = dialog->addText("Your name");
    dialog->ask("Delete the photos", [=, &desk] {
        int kept = 0;
        desk.change([&](CaseBook& book, CaseId id) { kept = book.purge(id, typed(reason), typed(name)); });
        emit desk.bench().photosChanged();
        if (kept > 0) {
            showError(parent, toQt(counted(kept, "photo")) +
                                  " of this case must stay on the disk, as part of the dataset or of another case.");
        }
    });
}

} // namespace chainlook
