#include "widgets/cases/case_desk.h"

#include "widgets/common/convert.h"

namespace chainlook {

namespace {

constexpr std::string_view inHandKey = "count.case";

} // namespace

CaseDesk::CaseDesk(Workbench& bench, QObject* parent) : QObject(parent), m_bench(bench), m_book(bench.project()) {
    connect(&bench, &Workbench::photoChanged, this, [this](PhotoId photo) {
        if (counted(photo) != nullptr) {
            reassemble();
        }
    });
}

const CountedPhoto* CaseDesk::counted(PhotoId photo) const {
    const auto found = std::ranges::find(m_draft.photos, photo);
    return found == m_draft.photos.end() ? nullptr : &m_count.photos.at(found - m_draft.photos.begin());
}

void CaseDesk::open(CaseId id) {
    Case wanted = id > 0 ? m_book.load(id) : Case{};
    m_draft = id > 0 ? m_book.draft(wanted) : Draft{};
    m_case = std::move(wanted);
    reassemble();
    m_bench.remember(inHandKey, id);
}

void CaseDesk::resume() {
    open(m_bench.recall(inHandKey));
}

void CaseDesk::change(const std::function<void(CaseBook&, CaseId)>& work) {
    work(m_book, m_case.id);
    open(m_case.id);
}

void CaseDesk::editDraft(const std::function<void(Draft&)>& work) {
    change([&](CaseBook& book, CaseId id) { book.editDraft(id, work); });
}

void CaseDesk::reassemble() {
    m_count = m_book.assemble(m_case, m_draft);
    m_balance = balanceOf(m_case, m_count);
    m_ready = !m_draft.isEmpty() && std::ranges::all_of(m_draft.photos, [this](PhotoId id) {
        return m_bench.project().photo(id).isCounted();
    });
    emit changed();
}

} // namespace chainlook
