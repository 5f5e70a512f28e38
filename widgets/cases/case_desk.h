#pragma once

#include "dataset/cases/balance.h"
#include "dataset/cases/case_book.h"
#include "widgets/common/workbench.h"

namespace chainlook {

/// The case in hand, and its count under way, kept up to date as marks change.
class CaseDesk : public QObject {
    Q_OBJECT
public:
    CaseDesk(Workbench& bench, QObject* parent);

    [[nodiscard]] Workbench& bench() const { return m_bench; }
    [[nodiscard]] const CaseBook& book() const { return m_book; }
    [[nodiscard]] bool hasCase() const { return m_case.id > 0; }
    /// Whether photos and lines go into a count.
    [[nodiscard]] bool isCounting() const { return hasCase() && (m_case.closure() == nullptr || m_draft.amends > 0); }
    [[nodiscard]] const Case& current() const { return m_case; }
    [[nodiscard]] const Draft& draft() const { return m_draft; }
    [[nodiscard]] const Count& count() const { return m_count; }
    [[nodiscard]] const Balance& balance() const { return m_balance; }
    /// Whether the count under way has all its photos' marks.
    [[nodiscard]] bool isReady() const { return m_ready; }
    /// Null unless the photo is part of the count under way.
    [[nodiscard]] const CountedPhoto* counted(PhotoId photo) const;

    /// 0 leaves the case in hand.
    void open(CaseId id);
    /// Takes up the case that was in hand when the project was last open.
    void resume();
    void change(const std::function<void(CaseBook&, CaseId)>& work);
    void editDraft(const std::function<void(Draft&)>& work);

signals:
    void changed();

private:
    void reassemble();

    Workbench& m_bench;
    CaseBook m_book;
    Case m_case;
    Draft m_draft;
    Count m_count;
    Balance m_balance;
    bool m_ready = false;
};

} // namespace chainlook
