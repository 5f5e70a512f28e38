#include "widgets/cases/discrepancy_log.h"

#include "dataset/files/text.h"
#include "widgets/cases/balance_view.h"
#include "widgets/cases/count_dialogs.h"
#include "widgets/common/background.h"
#include "widgets/common/convert.h"
#include "widgets/common/form_dialog.h"
#include "widgets/common/parts.h"
#include "widgets/count/row_strips.h"

#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>

namespace chainlook {

namespace {

constexpr std::array usualSteps{
    "Surgeon told", "Recounted",     "Wound searched", "Drapes and floor searched", "Linen and waste searched",
    "X-ray taken",  "X-ray refused", "Found"};

QWidget* rowsOf(const std::vector<const Count*>& counts, const Case& surgery, const PhotoShelf& shelf) {
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    for (const Count* count : counts) {
        for (const CountedPhoto& photo : count->photos) {
            column->addWidget(
                makeLabel(toQt(titleOf(count->phase) + ": " + counted(countMarks(photo.chains), "mark") + " on ") +
                              shortName(photo.file.name),
                          "heading"));
            if (surgery.isPurged(photo.file.hash)) {
                column->addWidget(makeLabel("The photo was purged.", "quiet"));
                continue;
            }
            auto* strips = new RowStrips(25, 22);
            column->addWidget(strips);
            inBackground(
                strips, [file = shelf.pathOf(photo.file)] { return PhotoImage(file); },
                [strips, photo](const PhotoImage& image) {
                    strips->setPhoto(image, photo.chains, {});
                    strips->setMarks(photo.chains, {}, photo.types);
                });
        }
    }
    if (column->isEmpty()) {
        column->addWidget(makeLabel("No photo to compare.", "quiet"));
    }
    column->addStretch();
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    area->setWidgetResizable(true);
    area->setWidget(page);
    return area;
}

} // namespace

void showDiscrepancyLog(QWidget* parent, CaseDesk& desk) {
    const Case& surgery = desk.current();
    const std::vector<const SignedCount*> standing = surgery.standing();
    const bool underWay = desk.isReady() || standing.empty();
    const Count& latest = underWay ? desk.count() : standing.back()->count;
    const Balance balance = underWay ? desk.balance() : balanceOf(surgery, latest, standing.back()->stamp.record);
    std::vector<const Count*> baseline;
    for (const SignedCount* one : standing) {
        if (one->count.phase <= Phase::Added && &one->count != &latest) {
            baseline.push_back(&one->count);
        }
    }

    auto* dialog = new FormDialog(parent, "Discrepancy log");
    dialog->resize(parent->window()->size() * 0.95);
    auto* all = new QWidget;
    auto* grid = new QGridLayout(all);
    grid->setContentsMargins({});
    grid->setRowStretch(1, 1);
    QLabel* verdict =
        makeLabel(balance.differs() ? "⚠ " + toQt(balance.differences()) : "The numbers do not differ now.", "verdict");
    verdict->setProperty("differs", balance.differs());
    verdict->setWordWrap(false);
    verdict->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    grid->addWidget(verdict, 0, 0, 1, 4);
    grid->addWidget(rowsOf(baseline, surgery, desk.bench().project().shelf()), 1, 0, 1, 2);
    grid->addWidget(rowsOf({&latest}, surgery, desk.bench().project().shelf()), 1, 2, 1, 2);

    auto* entries = new QListWidget;
    entries->setObjectName("log");
    entries->setWordWrap(true);
    entries->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    entries->setSelectionMode(QAbstractItemView::NoSelection);
    entries->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    const auto list = [entries, &desk] {
        entries->clear();
        for (const LogEntry& entry : desk.current().log) {
            entries->addItem(localTime(entry.stamp.made).section(' ', -1) + ' ' +
                             toQt(joined(entry.stamp.authors) + ": " + entry.text));
        }
        entries->scrollToBottom();
    };
    list();
    QObject::connect(&desk, &CaseDesk::changed, entries, list);
    grid->addWidget(entries, 2, 3, 3, 1);

    auto* name = new QLineEdit;
    auto* note = new QLineEdit;
    name->setObjectName("Your name");
    name->setPlaceholderText("Your name");
    note->setObjectName("Note");
    note->setPlaceholderText("A note, or details for the step that you tap");
    grid->addWidget(name, 2, 0);
    grid->addWidget(note, 2, 1, 1, 2);
    const auto record = [=, &desk,
                         difference = underWay && desk.isReady() ? balance.differences() : ""](const QString& step) {
        const std::string author = typed(name);
        const QString details = note->text().simplified();
        const std::string text =
            (step.isEmpty() || details.isEmpty() ? step + details : step + ": " + details).toStdString();
        desk.change([&](CaseBook& book, CaseId id) {
            // A difference that is cleared up before signing would else leave no trace of what was searched for.
            const std::string opening = titleOf(desk.draft().phase) + " differs. " + difference + '.';
            if (!text.empty() && !difference.empty() &&
                std::ranges::count(desk.current().log, opening, &LogEntry::text) == 0) {
                book.note(id, author, opening);
            }
            book.note(id, author, text);
        });
        note->clear();
    };
    auto* steps = new QGridLayout;
    for (int i = 0; i < std::ssize(usualSteps); ++i) {
        auto* button = new QPushButton(usualSteps.at(i));
        button->setObjectName(button->text());
        button->setAutoDefault(false);
        QObject::connect(button, &QPushButton::clicked, dialog,
                         [=] { dialog->attempt([&] { record(button->text()); }); });
        steps->addWidget(button, i / 4, i % 4);
    }
    grid->addLayout(steps, 3, 0, 2, 3);
    for (int column = 0; column < 4; ++column) {
        grid->setColumnStretch(column, 1);
    }
    all->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    dialog->form().addRow(all);

    dialog->addButton("Add the note", [=] { record({}); }, false)->setDefault(true);
    if (desk.isReady() && balance.differs()) {
        dialog->addButton("Sign with the difference…", [parent, &desk] { signCount(parent, desk); });
    }
    name->setFocus();
    dialog->present();
}

} // namespace chainlook
