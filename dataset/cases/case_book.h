#pragma once

#include "dataset/cases/case.h"

namespace chainlook {

/// The rules of cases, over a project's ledger. What breaks a rule throws the reason and changes nothing.
class CaseBook {
public:
    explicit CaseBook(Project& project) : m_project(project), m_ledger(project) {}

    /// Newest first. Their counts have stamps alone.
    [[nodiscard]] std::vector<Case> list() const;
    /// One whose records were altered is refused.
    [[nodiscard]] Case load(CaseId id) const;
    CaseId open(const std::string& reference);
    void setSheet(CaseId id, const Sheet& sheet);

    /// If none is stored, an empty one of the phase that most likely comes next.
    [[nodiscard]] Draft draft(const Case& surgery) const;
    void editDraft(CaseId id, const std::function<void(Draft&)>& change);
    void discardDraft(CaseId id) { m_ledger.setDraft(id, {}); }
    void addPhoto(CaseId id, PhotoId photo);
    /// Makes a copy of a signed count the draft.
    void amend(CaseId id, int64_t record);
    /// The draft as it would be signed now.
    [[nodiscard]] Count assemble(const Case& surgery, const Draft& draft) const;
    /// Freezes `shown`, with its reason and queries. It must still be what the draft assembles to.
    void sign(CaseId id, const Count& shown, const std::array<std::string, 2>& signers);

    void note(CaseId id, const std::string& author, const std::string& text);
    void close(CaseId id, Ending ending, const std::string& reason, const std::string& author);
    /// Deletes a closed case's photos. Returns how many stay, because the dataset or another case has them too.
    int purge(CaseId id, const std::string& reason, const std::string& author);

    /// The other cases that count this photo, in a draft or a signed count, and have not purged it.
    [[nodiscard]] std::vector<Case> othersWith(const std::string& photoHash, CaseId besides) const;

private:
    void append(CaseId id, std::string_view kind, const std::vector<std::string>& authors, const Json& body) const;

    Project& m_project;
    Ledger m_ledger;
};

} // namespace chainlook
