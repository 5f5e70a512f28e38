#pragma once

#include "dataset/store/project.h"

namespace chainlook {

using CaseId = int64_t;

/// One entry of the ledger. Its hash covers all else in it, and so every record before it.
struct Record {
    int64_t id = 0;
    CaseId caseId = 0;
    std::string kind;
    std::string made;    ///< UTC, ISO 8601.
    std::string authors; ///< A JSON list of names.
    std::string body;    ///< JSON.
    std::string previous;
    std::string hash;

    [[nodiscard]] std::string computedHash() const;
};

/// A project's case records, which are only ever added to, and each case's unsigned draft.
class Ledger {
public:
    explicit Ledger(const Project& project)
        : m_database(project.database()), m_headFile(project.folder() / "records.head") {}

    /// Runs `work`, which may append, as one transaction.
    void write(const std::function<void()>& work) const;
    /// Only inside `write`. A record of case 0 starts a new case. Returns the case.
    // NOLINTNEXTLINE(modernize-use-nodiscard)
    CaseId append(CaseId caseId, std::string_view kind, const std::string& authors, const std::string& body) const;

    [[nodiscard]] std::vector<Record> recordsOf(CaseId caseId) const;
    /// All records in order, without the bodies of those of kind `bodiless`.
    void forEach(const std::function<void(const Record&)>& use, std::string_view bodiless = {}) const;
    /// The cases that have `text` in a record of `kind`.
    [[nodiscard]] std::vector<CaseId> casesMentioning(std::string_view kind, std::string_view text) const;
    /// Each altered or missing record, in words.
    [[nodiscard]] std::vector<std::string> problems() const;

    [[nodiscard]] std::string draft(CaseId caseId) const;
    /// An empty one is deleted.
    void setDraft(CaseId caseId, const std::string& body) const;
    [[nodiscard]] std::vector<CaseId> casesWithDrafts() const;

private:
    struct Head {
        int64_t id = 0;
        std::string hash;
    };
    [[nodiscard]] Head storedHead() const;
    [[nodiscard]] Head notedHead() const;

    const Database& m_database;
    /// A chain cut short is still a chain, so its end is noted outside the database as well.
    fs::path m_headFile;
};

} // namespace chainlook
