#include "widgets/cases/count_dialogs.h"

#include "dataset/cases/repeats.h"
#include "widgets/cases/balance_view.h"
#include "widgets/common/convert.h"
#include "widgets/common/form_dialog.h"
#include "widgets/common/parts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QListWidget>

namespace chainlook {

namespace {

bool isLineFor(const TypedLine& line, const QString& item) {
    return foldedName(line.item) == foldedName(item.toStdString());
}

QComboBox* addItemChoice(FormDialog& dialog, const QStringList& items) {
    auto* choice = new QComboBox;
    choice->setObjectName("Item");
    choice->addItems(items);
    dialog.addField("Item", choice);
    return choice;
}

} // namespace

void typeLine(QWidget* parent, CaseDesk& desk, const QString& item) {
    auto* dialog = new FormDialog(parent, "Type a line");
    dialog->form().addRow(
        makeLabel("For what no photo shows: items without rings, and anything off the table.", "quiet"));
    QStringList items;
    for (const BalanceLine& line : desk.balance().lines) {
        items << toQt(line.item);
    }
    for (const SheetLine& line : desk.current().sheet) {
        items << toQt(line.item);
    }
    items.removeDuplicates();
    QComboBox* choice = addItemChoice(*dialog, items);
    choice->setEditable(true);
    choice->setCompleter(nullptr);
    choice->setCurrentText(item);
    QSpinBox* seen = dialog->addNumber("Seen, in no photo", 0);
    QSpinBox* elsewhere = dialog->addNumber("Elsewhere", 0);
    QLineEdit* where = dialog->addText("Where");
    where->setPlaceholderText("Dropped, handed off, in use…");
    const auto fill = [=, &desk](const QString& name) {
        const auto known =
            std::ranges::find_if(desk.draft().lines, [&](const TypedLine& line) { return isLineFor(line, name); });
        const TypedLine line = known != desk.draft().lines.end() ? *known : TypedLine{};
        seen->setValue(line.seen);
        elsewhere->setValue(line.elsewhere);
        where->setText(toQt(line.where));
    };
    fill(item);
    QObject::connect(choice, &QComboBox::currentTextChanged, dialog, fill);
    if (!item.isEmpty()) {
        seen->setFocus();
        seen->selectAll();
    }
    dialog->ask("Save", [=, &desk] {
        const QString name = choice->currentText().simplified();
        const TypedLine line{name.toStdString(), seen->value(), elsewhere->value(), typed(where)};
        if (name.isEmpty() || (line.elsewhere > 0 && line.where.empty())) {
            throw std::runtime_error(name.isEmpty() ? "Name the item." : "Say where it is.");
        }
        desk.editDraft([&](Draft& draft) {
            const bool wasThere =
                std::erase_if(draft.lines, [&](const TypedLine& other) { return isLineFor(other, name); }) > 0;
            // Zero takes a line away, but is a count too where there was none.
            if (line.seen + line.elsewhere > 0 || !wasThere) {
                draft.lines.push_back(line);
            }
        });
    });
}

void assignType(QWidget* parent, CaseDesk& desk, PhotoId photo) {
    const CountedPhoto counted = *desk.counted(photo);
    Sheet types = desk.current().sheet;
    std::erase_if(
        types, [](const SheetLine& line) { return !line.ringed || foldedName(line.item) == foldedName(ringedItem); });
    if (types.empty() || counted.types.empty()) {
        throw std::runtime_error(types.empty() ? "Types come from the count sheet. Import one that has ringed items."
                                               : "This photo has no marks.");
    }
    auto* dialog = new FormDialog(parent, "Assign marks to a type");
    QStringList names;
    for (const SheetLine& type : types) {
        names << toQt(type.item);
    }
    QComboBox* choice = addItemChoice(*dialog, names << "No type");
    const auto marks = static_cast<int>(counted.types.size());
    QSpinBox* first = dialog->addNumber(
        "First mark", static_cast<int>(std::ranges::find(counted.types, "") - counted.types.begin()) + 1, 1, marks);
    QSpinBox* last = dialog->addNumber("Last mark", first->value(), 1, marks);
    // The sheet lists them in the order of the stringer. Its quantity is not filled in: that is what is being checked.
    const auto next = std::ranges::find_if(
        types, [&](const SheetLine& type) { return std::ranges::count(counted.types, type.item) == 0; });
    choice->setCurrentIndex(next == types.end() ? 0 : static_cast<int>(next - types.begin()));
    dialog->ask("Assign", [=, &desk] {
        const Marks all = flatten(counted.chains);
        desk.editDraft([&](Draft& draft) {
            draft.stretches.push_back(
                {photo, all.at(first->value() - 1).centre, all.at(last->value() - 1).centre,
                 choice->currentIndex() < std::ssize(types) ? types[choice->currentIndex()].item : ""});
        });
    });
}

void confirmSheet(QWidget* parent, CaseDesk& desk, const Sheet& sheet) {
    auto* dialog = new FormDialog(parent, "Count sheet");
    dialog->form().addRow(
        makeLabel("Tick the items that have ring handles. Photos count those; the others are typed.", "quiet"));
    auto* list = new QListWidget;
    list->setMinimumHeight(340);
    for (const SheetLine& line : sheet) {
        auto* entry = new QListWidgetItem(QString::number(line.quantity) + " × " + toQt(line.item), list);
        entry->setFlags(Qt::ItemIsEnabled);
        entry->setSizeHint({0, 44});
        entry->setCheckState(line.ringed ? Qt::Checked : Qt::Unchecked);
    }
    QObject::connect(list, &QListWidget::itemClicked, [](QListWidgetItem* entry) {
        entry->setCheckState(entry->checkState() == Qt::Checked ? Qt::Unchecked : Qt::Checked);
    });
    dialog->form().addRow(list);
    dialog->ask("Use this sheet", [=, &desk] {
        Sheet confirmed = sheet;
        for (int row = 0; row < list->count(); ++row) {
            confirmed[row].ringed = list->item(row)->checkState() == Qt::Checked;
        }
        desk.change([&](CaseBook& book, CaseId id) { book.setSheet(id, confirmed); });
    });
}

void signCount(QWidget* parent, CaseDesk& desk) {
    Count count = desk.count();
    count.queries = queriesAbout(count, desk.current(), desk.book(), desk.bench().project().shelf());
    auto* dialog = new FormDialog(parent, (count.amends > 0 ? "Amend: " : "Sign: ") + toQt(titleOf(count.phase)));
    auto* balance = new BalanceView;
    balance->display(desk.balance());
    balance->setFixedHeight(std::min(110 + 44 * static_cast<int>(desk.balance().lines.size()), 290));
    dialog->form().addRow(balance);
    auto* checked = new QCheckBox("We have checked this");
    if (count.queries.empty()) {
        checked->setParent(dialog);
        checked->setChecked(true);
        checked->hide();
    } else {
        QStringList queries;
        for (const std::string& query : count.queries) {
            queries << "◇ " + toQt(query);
        }
        dialog->form().addRow(makeLabel(queries.join('\n'), "notice"));
        dialog->form().addRow(checked);
    }
    const QLineEdit* reason = count.amends > 0 ? dialog->addText("Reason") : nullptr;
    // Never filled in beforehand: typing one's name is the signature.
    const QLineEdit* first = dialog->addText("First counter");
    const QLineEdit* second = dialog->addText("Second counter");
    dialog->form().addRow(makeLabel(
        "With our names we state that we counted together. A signed count cannot be changed, only amended.", "quiet"));
    dialog->ask(desk.balance().differs() ? "Sign with the difference" : "Sign", [=, &desk] {
        if (!checked->isChecked()) {
            throw std::runtime_error("Check the query above first, and tick it.");
        }
        Count shown = count;
        shown.reason = reason != nullptr ? typed(reason) : "";
        desk.change([&](CaseBook& book, CaseId id) { book.sign(id, shown, {typed(first), typed(second)}); });
        desk.bench().backUpSoon();
    });
}

} // namespace chainlook
