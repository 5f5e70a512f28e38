#pragma once

#include "widgets/canvas/photo_editor.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace chainlook {

/// The side panel of an editor: the large count, where it comes from, and what is in doubt.
class TallyPanel : public QWidget {
public:
    explicit TallyPanel(const PhotoEditor& editor);

    /// A workspace adds its own controls here, below the count.
    [[nodiscard]] QVBoxLayout& column() const { return *m_column; }

    /// Puts the count beside its details, where height is scarce.
    void setCompact(bool compact);

private:
    void refresh();

    const PhotoEditor& m_editor;
    QVBoxLayout* m_column;
    QBoxLayout* m_head;
    QLabel* m_count;
    QLabel* m_origin;
    QLabel* m_rows;
    QLabel* m_notice;
    QPushButton* m_nextDoubt;
};

} // namespace chainlook
