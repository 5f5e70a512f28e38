#pragma once

#include "widgets/cases/balance_view.h"
#include "widgets/cases/case_desk.h"
#include "widgets/common/actions.h"

#include <QPushButton>

namespace chainlook {

/// The bar that names the case in hand and its phases. It owns the Case menu, and fills a side panel with the balance.
class CaseControls : public QWidget {
    Q_OBJECT
public:
    /// `shown` gives the photo in view, or 0.
    CaseControls(CaseDesk& desk, std::function<PhotoId()> shown);

    /// For the workspace to place.
    [[nodiscard]] QWidget* panel() const { return m_panel; }
    /// While held, nothing that would give the model's count away can be opened.
    void setHeld(bool held);

signals:
    void said(const QString& text);

private:
    QAction* addCaseAction(const ActionSpec& spec, const std::function<void()>& run,
                           const std::function<bool()>& enabled);
    void makeBar();
    void makePanel();
    void importSheet();
    void showRecord();
    void exportRecord();
    void refresh();

    CaseDesk& m_desk;
    std::function<PhotoId()> m_shown;
    std::vector<std::function<void()>> m_updates;
    bool m_held = false;
    QWidget* m_panel;
    BalanceView* m_balance;
};

} // namespace chainlook
