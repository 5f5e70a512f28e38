#include "dataset/store/ledger.h"

#include "dataset/geometry/mark_json.h"
#include "dataset/photos/photo.h"

#include <chrono>
#include <format>
#include <sstream>

namespace chainlook {

namespace {

using Row = Database::Row;

Record recordIn(const Row& row) {
    return {row.integer(0), row.integer(1), row.text(2), row.text(3),
            row.text(4),    row.text(5),    row.text(6), row.text(7)};
}

std::string missing(int64_t first, int64_t last) {
    return first == last ? std::format("record {} is missing", first)
                         : std::format("records {} to {} are missing", first, last);
}

} // namespace

std::string Record::computedHash() const {
    return contentHash(std::format("{}\n{}\n{}\n{}\n{}\n{}\n{}", id, caseId, kind, made, authors, body, previous));
}

Ledger::Head Ledger::storedHead() const {
    Head head;
    m_database.run("SELECT id, hash FROM records ORDER BY id DESC LIMIT 1", {},
                   [&](const Row& row) { head = {row.integer(0), row.text(1)}; });
    return head;
}

Ledger::Head Ledger::notedHead() const {
    Head head;
    if (fs::exists(m_headFile)) {
        std::istringstream(readFileStart(m_headFile, 128)) >> head.id >> head.hash;
    }
    return head;
}

void Ledger::write(const std::function<void()>& work) const {
    m_database.transaction(work);
    if (const Head head = storedHead(); head.id > notedHead().id) {
        try {
            writeFile(m_headFile, std::format("{} {}\n", head.id, head.hash));
        } catch (const FileError&) { // NOLINT(bugprone-empty-catch)
            // The record is stored, so the change must not be reported as failed. The next one notes the end.
        }
    }
}

CaseId Ledger::append(CaseId caseId, std::string_view kind, const std::string& authors, const std::string& body) const {
    // Going on from the noted end keeps a loss in sight for good.
    const Head head = std::max(storedHead(), notedHead(), [](const Head& a, const Head& b) { return a.id < b.id; });
    Record record{
        .id = head.id + 1,
        .caseId = caseId > 0 ? caseId : m_database.integer("SELECT max(case_id) FROM records") + 1,
        .kind = std::string(kind),
        .made = std::format("{:%FT%TZ}", std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())),
        .authors = authors,
        .body = body,
        .previous = head.hash};
    record.hash = record.computedHash();
    m_database.run(
        "INSERT INTO records (id, case_id, kind, made, authors, body, previous, hash) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        {record.id, record.caseId, kind, record.made, authors, body, record.previous, record.hash});
    return record.caseId;
}

std::vector<Record> Ledger::recordsOf(CaseId caseId) const {
    std::vector<Record> records;
    m_database.run(
        "SELECT id, case_id, kind, made, authors, body, previous, hash FROM records WHERE case_id = ? ORDER BY id",
        {caseId}, [&](const Row& row) { records.push_back(recordIn(row)); });
    return records;
}

void Ledger::forEach(const std::function<void(const Record&)>& use, std::string_view bodiless) const {
    m_database.run(
        "SELECT id, case_id, kind, made, authors, iif(kind = ?, '', body), previous, hash FROM records ORDER BY id",
        {bodiless}, [&](const Row& row) { use(recordIn(row)); });
}

std::vector<CaseId> Ledger::casesMentioning(std::string_view kind, std::string_view text) const {
    std::vector<CaseId> cases;
    m_database.run("SELECT DISTINCT case_id FROM records WHERE kind = ? AND instr(body, ?)", {kind, text},
                   [&](const Row& row) { cases.push_back(row.integer(0)); });
    return cases;
}

std::vector<std::string> Ledger::problems() const {
    // Read first, it cannot be ahead because another program appends meanwhile.
    const Head noted = notedHead();
    std::vector<std::string> found;
    Head last;
    forEach([&](const Record& record) {
        if (record.id != last.id + 1) {
            found.push_back(missing(last.id + 1, record.id - 1));
        } else if (record.previous != last.hash) {
            found.push_back(
                std::format("record {} was altered: record {} does not follow from it", last.id, record.id));
        }
        if (record.hash != record.computedHash() || (record.id == noted.id && record.hash != noted.hash)) {
            found.push_back(std::format("record {}, of case {}, was altered", record.id, record.caseId));
        }
        last = {record.id, record.hash};
    });
    if (noted.id > last.id) {
        found.push_back(missing(last.id + 1, noted.id));
    }
    // A crash may come between the very first record and the note of it.
    if (noted.id == 0 && last.id > 1) {
        found.emplace_back("records.head is missing or damaged, so the last records may be missing too");
    }
    return found;
}

std::string Ledger::draft(CaseId caseId) const {
    std::string body;
    m_database.run("SELECT body FROM drafts WHERE case_id = ?", {caseId}, [&](const Row& row) { body = row.text(0); });
    return body;
}

void Ledger::setDraft(CaseId caseId, const std::string& body) const {
    if (body.empty()) {
        m_database.run("DELETE FROM drafts WHERE case_id = ?", {caseId});
    } else {
        m_database.run("REPLACE INTO drafts VALUES (?, ?)", {caseId, body});
    }
}

std::vector<CaseId> Ledger::casesWithDrafts() const {
    std::vector<CaseId> cases;
    m_database.run("SELECT case_id FROM drafts", {}, [&](const Row& row) { cases.push_back(row.integer(0)); });
    return cases;
}

} // namespace chainlook
