#pragma once

#include "training/studies/evaluation.h"

#include <QTableWidget>

namespace chainlook {

/// Three digits after the point, or a dash for a figure without a value.
QString figureText(const Figure& figure);

/// The figures of one evaluation, or of several side by side with the best of each row marked.
class FiguresTable : public QTableWidget {
    Q_OBJECT
public:
    FiguresTable();
    void setColumns(const std::vector<std::pair<QString, const Evaluation*>>& columns);
};

} // namespace chainlook
