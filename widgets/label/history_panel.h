#pragma once

#include "widgets/canvas/photo_editor.h"

#include <QListWidget>

namespace chainlook {

/// Who changed the open photo, and when. Any version can be restored, which is one more change.
class HistoryPanel : public QWidget {
public:
    HistoryPanel(Workbench& bench, PhotoEditor& editor);

private:
    void refresh();

    Workbench& m_bench;
    PhotoEditor& m_editor;
    QListWidget* m_list;
    std::pair<PhotoId, int64_t> m_shown; ///< The photo, and its newest version in the list.
};

} // namespace chainlook
