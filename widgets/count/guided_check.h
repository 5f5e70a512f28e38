#pragma once

#include "widgets/canvas/photo_editor.h"
#include "widgets/count/row_strips.h"

#include <QLabel>

namespace chainlook {

/// Walks a person through the editor's photo: its doubts first, and then each mark.
class GuidedCheck : public QWidget {
    Q_OBJECT
public:
    /// `types` gives the sheet's type of each mark of a photo, if it has any.
    GuidedCheck(PhotoEditor& editor, std::function<std::vector<std::string>(PhotoId)> types);

    void start();
    [[nodiscard]] bool isActive() const { return m_photo != 0; }
    void refresh();

signals:
    void finished();

private:
    void finish();
    void goTo(int step);
    [[nodiscard]] bool atDoubt() const { return m_step < std::ssize(m_doubts); }
    /// Of the mark at the current step, or 0.
    [[nodiscard]] int currentNumber() const;
    void toggle(Point at, int number);

    PhotoEditor& m_editor;
    std::function<std::vector<std::string>(PhotoId)> m_types;
    RowStrips* m_strips;
    QLabel* m_prompt;
    QList<QAction*> m_actions;
    QAction* m_toggle = nullptr;
    PhotoId m_photo = 0;
    std::vector<Doubt> m_doubts; ///< As they were at the start, so that settling one does not shift the steps.
    int m_step = 0;
};

} // namespace chainlook
