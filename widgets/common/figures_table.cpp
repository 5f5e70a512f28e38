#include "widgets/common/figures_table.h"

#include "widgets/common/convert.h"
#include "widgets/common/parts.h"

#include <QHeaderView>

namespace chainlook {

QString figureText(const Figure& figure) {
    return figure.value ? QString::number(*figure.value, 'f', 3) : "–";
}

FiguresTable::FiguresTable() {
    setObjectName("figures");
    makePlain(*this);
    setSelectionMode(NoSelection);
    verticalHeader()->setDefaultSectionSize(26);
}

void FiguresTable::setColumns(const std::vector<std::pair<QString, const Evaluation*>>& columns) {
    const std::vector<Figure> titles = Evaluation{}.figures();
    clear();
    setRowCount(columns.empty() ? 0 : static_cast<int>(titles.size()));
    setColumnCount(columns.empty() ? 0 : static_cast<int>(columns.size()) + 1);
    QStringList headers{""};
    std::vector<std::vector<Figure>> figures;
    for (const auto& [name, evaluation] : columns) {
        headers << name;
        figures.push_back(evaluation->figures());
    }
    const auto merit = [](const Figure& figure) {
        return figure.value ? std::round(1e3 * std::abs(*figure.value)) * (figure.higherIsBetter ? 1 : -1) : -1e30;
    };
    for (int row = 0; row < rowCount(); ++row) {
        setItem(row, 0, new QTableWidgetItem(toQt(titles[row].title)));
        for (int column = 0; column < std::ssize(figures); ++column) {
            const Figure& own = figures[column][row];
            const auto beaten =
                std::ranges::count_if(figures, [&](const auto& other) { return merit(other[row]) < merit(own); });
            const bool best = beaten > 0 && beaten + 1 == std::ssize(figures);
            setItem(row, column + 1, new QTableWidgetItem(figureText(own) + (best ? "  ✓" : "")));
        }
    }
    setHorizontalHeaderLabels(columns.empty() ? QStringList() : headers);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    if (!columns.empty()) {
        horizontalHeader()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    }
}

} // namespace chainlook
