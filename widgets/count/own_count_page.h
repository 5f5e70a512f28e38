#pragma once

#include "widgets/canvas/canvas.h"

#include <QSpinBox>

namespace chainlook {

/// Shows a photo bare, until a person has counted it themselves.
class OwnCountPage : public QWidget {
    Q_OBJECT
public:
    explicit OwnCountPage(Workbench& bench);

    void ask(const PhotoRecord& photo);

signals:
    void answered(chainlook::PhotoId photo, int count);

private:
    Workbench& m_bench;
    std::unique_ptr<Document> m_document;
    Canvas* m_canvas;
    QSpinBox* m_number;
};

} // namespace chainlook
