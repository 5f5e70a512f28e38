#include "widgets/cases/balance_view.h"

#include "widgets/common/convert.h"
#include "widgets/common/parts.h"
#include "widgets/common/theme.h"

#include <QHeaderView>
#include <QStyle>
#include <QVBoxLayout>

namespace chainlook {

namespace {

constexpr int rowHeight = 44;

QString verdictOf(const Balance& balance) {
    if (!balance.compared) {
        return QString("%1 ringed").arg(balance.lines.front().total());
    }
    int missing = 0;
    int extra = 0;
    for (const BalanceLine& line : balance.lines) {
        // A type is part of the ringed line, and must not count twice.
        (line.difference() < 0 ? missing : extra) += line.isType ? 0 : line.difference();
    }
    QStringList parts;
    for (const int difference : {missing, extra}) {
        if (difference != 0) {
            parts << toQt(differenceText(difference)).toUpper();
        }
    }
    if (!balance.differs()) {
        return "✓ The numbers agree";
    }
    return "⚠ " + (parts.isEmpty() ? "TYPES DIFFER" : parts.join(", "));
}

} // namespace

QStringList balanceHeads() {
    return {"Item", "Expected", "Seen", "Elsewhere", "Difference"};
}

QStringList cellsOf(const BalanceLine& line) {
    return {(line.isType ? "  └ " : "") + toQt(line.item), line.expected ? QString::number(*line.expected) : "–",
            QString::number(line.seen), QString::number(line.elsewhere),
            line.expected ? (line.difference() != 0 ? "⚠ " : "") + toQt(differenceText(line.difference())) : "–"};
}

BalanceView::BalanceView()
    : m_verdict(makeLabel({}, "verdict")), m_table(new QTableWidget(0, static_cast<int>(balanceHeads().size()))) {
    m_verdict->setObjectName("verdict");
    m_verdict->setAlignment(Qt::AlignCenter);
    makePlain(*m_table);
    m_table->setObjectName("balance");
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->setFocusPolicy(Qt::NoFocus);
    m_table->setHorizontalHeaderLabels(balanceHeads());
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_table->verticalHeader()->setDefaultSectionSize(rowHeight);
    m_table->setMinimumHeight(2 * rowHeight);
    connect(m_table, &QTableWidget::cellClicked, this,
            [this](int row) { emit lineChosen(m_table->item(row, 0)->data(Qt::UserRole).toString()); });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_verdict);
    column->addWidget(m_table, 1);
}

void BalanceView::display(const Balance& balance, const QString& pending) {
    m_verdict->setText(pending.isEmpty() ? verdictOf(balance) : pending);
    m_verdict->setProperty("differs", pending.isEmpty() && balance.differs());
    m_verdict->style()->polish(m_verdict);
    // What differs must not be scrolled out of sight. Types stay under their line.
    std::vector<BalanceLine> lines = balance.lines;
    const auto others = std::find_if_not(lines.begin() + 1, lines.end(), std::mem_fn(&BalanceLine::isType));
    std::stable_partition(lines.begin() + 1, others, std::mem_fn(&BalanceLine::difference));
    std::stable_partition(others, lines.end(), std::mem_fn(&BalanceLine::difference));
    m_table->setRowCount(static_cast<int>(lines.size()));
    for (int row = 0; row < m_table->rowCount(); ++row) {
        QStringList cells = cellsOf(lines[row]);
        if (!pending.isEmpty()) {
            cells.last() = "–";
        }
        for (int column = 0; column < cells.size(); ++column) {
            auto* cell = new QTableWidgetItem(cells[column]);
            cell->setData(Qt::UserRole, toQt(lines[row].item));
            cell->setTextAlignment(column == 0 ? Qt::AlignLeft | Qt::AlignVCenter : Qt::AlignCenter);
            if (pending.isEmpty() && lines[row].difference() != 0) {
                cell->setForeground(theme::doubt);
            }
            m_table->setItem(row, column, cell);
        }
    }
}

} // namespace chainlook
