#pragma once

#include "dataset/cases/balance.h"

#include <QLabel>
#include <QTableWidget>

namespace chainlook {

QStringList balanceHeads();
QStringList cellsOf(const BalanceLine& line);

/// Whether the numbers agree, in large words and a sign as well as in colour, above a table of the lines.
class BalanceView : public QWidget {
    Q_OBJECT
public:
    BalanceView();

    /// While there is something `pending`, that stands in place of a verdict.
    void display(const Balance& balance, const QString& pending = {});

signals:
    void lineChosen(const QString& item);

private:
    QLabel* m_verdict;
    QTableWidget* m_table;
};

} // namespace chainlook
