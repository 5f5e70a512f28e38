#include "dataset/cases/case_book.h"

#include "dataset/cases/balance.h"
#include "dataset/files/parse_json.h"
#include "dataset/geometry/chain_edits.h"

#include <format>
#include <set>

namespace chainlook {

namespace {

constexpr size_t longestReference = 200;

void require(bool holds, const std::string& otherwise) {
    if (!holds) {
        throw std::runtime_error(otherwise);
    }
}

void requireText(const std::string& text, const std::string& what) {
    require(!foldedName(text).empty(), what + " is needed.");
}

std::string textOf(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// So that "J. Doe" and "j doe" are one person.
std::string personOf(const std::string& name) {
    std::string letters = foldedName(name);
    std::erase_if(letters, [](char c) { return std::string_view(" .,-_'").find(c) != std::string_view::npos; });
    return letters;
}

std::vector<std::string> typesOf(const Chains& chains, PhotoId photo, const std::vector<Stretch>& stretches) {
    std::vector<std::string> types(countMarks(chains));
    for (const Stretch& stretch : stretches) {
        const auto first = nearestMark(chains, stretch.first, std::numeric_limits<double>::max());
        const auto last = nearestMark(chains, stretch.last, std::numeric_limits<double>::max());
        if (stretch.photo == photo && first && last) {
            const auto [from, to] = std::minmax({numberOf(chains, *first), numberOf(chains, *last)});
            std::fill(types.begin() + from - 1, types.begin() + to, stretch.item);
        }
    }
    return types;
}

/// True also of a file that was only saved with other metadata.
bool samePixels(const PhotoShelf& shelf, const PhotoFile& a, const PhotoFile& b) {
    return a.hash == b.hash || (a.width == b.width && a.height == b.height && fs::exists(shelf.pathOf(b)) &&
                                cv::norm(shelf.thumbnail(a), shelf.thumbnail(b), cv::NORM_INF) == 0);
}

} // namespace

std::vector<Case> CaseBook::list() const {
    std::map<CaseId, Case, std::greater<>> byId;
    m_ledger.forEach([&](const Record& record) { byId[record.caseId].apply(record); }, kind::count);
    std::vector<Case> cases;
    cases.reserve(byId.size());
    for (auto& [id, surgery] : byId) {
        cases.push_back(std::move(surgery));
    }
    return cases;
}

Case CaseBook::load(CaseId id) const {
    Case surgery;
    for (const Record& record : m_ledger.recordsOf(id)) {
        require(
            record.hash == record.computedHash(),
            std::format("Record {} of case {} was altered. Check the project with chainlook verify.", record.id, id));
        surgery.apply(record);
    }
    require(surgery.id > 0, std::format("There is no case {}.", id));
    return surgery;
}

void CaseBook::append(CaseId id, std::string_view kind, const std::vector<std::string>& authors,
                      const Json& body) const {
    m_ledger.append(id, kind, textOf(authors), textOf(body));
}

CaseId CaseBook::open(const std::string& reference) {
    requireText(reference, "A reference");
    require(reference.size() <= longestReference, "The reference is too long.");
    CaseId id = 0;
    m_ledger.write([&] { id = m_ledger.append(0, kind::opened, "[]", textOf({{"reference", reference}})); });
    return id;
}

void CaseBook::setSheet(CaseId id, const Sheet& sheet) {
    m_ledger.write([&] {
        require(load(id).closure() == nullptr, "The case is closed.");
        append(id, kind::sheet, {}, sheet);
    });
}

Draft CaseBook::draft(const Case& surgery) const {
    if (const std::string stored = m_ledger.draft(surgery.id); !stored.empty()) {
        return parseJson(stored);
    }
    const auto closes = [](const SignedCount& one) { return one.count.phase >= Phase::Closing; };
    return {.phase = surgery.counts.empty()
                         ? Phase::Initial
                         : (std::ranges::any_of(surgery.counts, closes) ? Phase::Final : Phase::Closing)};
}

void CaseBook::editDraft(CaseId id, const std::function<void(Draft&)>& change) {
    m_ledger.write([&] {
        const Case surgery = load(id);
        Draft changed = draft(surgery);
        const Phase before = changed.phase;
        change(changed);
        if (changed.amends == 0) {
            require(surgery.closure() == nullptr, "The case is closed. Its counts can only be amended.");
            require((changed.phase == Phase::Initial) == surgery.counts.empty(),
                    "A case has one initial count, which comes first.");
        } else {
            require(changed.phase == before, "An amendment keeps the phase of its count.");
        }
        m_ledger.setDraft(id, textOf(changed));
    });
}

void CaseBook::addPhoto(CaseId id, PhotoId photo) {
    editDraft(id, [&](Draft& changed) {
        const PhotoFile file = m_project.photo(photo).file;
        const auto refuseAs = [&](const PhotoFile& used, const std::string& where) {
            require(!samePixels(m_project.shelf(), file, used),
                    std::format("{} is already part of {}. A photo shows the table only as it was then, so it counts "
                                "once in a case: take a new one.",
                                file.name, where));
        };
        for (const PhotoId other : changed.photos) {
            refuseAs(m_project.photo(other).file, "this count");
        }
        const Case surgery = load(id);
        for (const SignedCount* one : surgery.standing()) {
            for (const CountedPhoto& used : one->count.photos) {
                if (one->stamp.record != changed.amends) {
                    refuseAs(used.file, "“" + titleOf(one->count.phase) + "”");
                }
            }
        }
        changed.photos.push_back(photo);
    });
}

void CaseBook::amend(CaseId id, int64_t record) {
    m_ledger.write([&] {
        const Case surgery = load(id);
        require(draft(surgery).isEmpty(), "A count is under way. Sign it or discard it first.");
        const std::vector<const SignedCount*> counts = surgery.standing();
        const auto found = std::ranges::find(counts, record, [](const SignedCount* one) { return one->stamp.record; });
        require(found != counts.end(), "That count was amended already.");
        Draft copy{.phase = (*found)->count.phase, .lines = (*found)->count.lines, .amends = record};
        for (const CountedPhoto& photo : (*found)->count.photos) {
            require(!surgery.isPurged(photo.file.hash),
                    "The photos of this count were purged. Add a note to the log in place of an amendment.");
            copy.photos.push_back(m_project.addPhoto(photo.file, Collection::Clinical));
            // The amendment starts from what was signed. Marks made since stay in the photo's history.
            if (Json(m_project.labels(copy.photos.back()).chains) != Json(photo.chains)) {
                m_project.saveLabels(copy.photos.back(), {photo.chains}, "amendment", "Back to the signed marks");
            }
            const Marks marks = flatten(photo.chains);
            for (size_t i = 0; i < marks.size(); ++i) {
                if (i > 0 && !photo.types[i].empty() && photo.types[i] == photo.types[i - 1]) {
                    copy.stretches.back().last = marks[i].centre;
                } else if (!photo.types[i].empty()) {
                    copy.stretches.push_back({copy.photos.back(), marks[i].centre, marks[i].centre, photo.types[i]});
                }
            }
        }
        m_ledger.setDraft(id, textOf(copy));
    });
}

Count CaseBook::assemble(const Case& surgery, const Draft& draft) const {
    Count count{.phase = draft.phase, .lines = draft.lines, .sheet = surgery.sheet, .amends = draft.amends};
    for (const PhotoId id : draft.photos) {
        const PhotoRecord record = m_project.photo(id);
        const Chains chains = m_project.labels(id).chains;
        const auto [model, threshold] = m_project.proposer(id);
        count.photos.push_back({record.file, chains, typesOf(chains, id, draft.stretches), model, threshold,
                                m_project.proposal(id).value_or(Proposal{}).chains, record.ownCount});
    }
    return count;
}

void CaseBook::sign(CaseId id, const Count& shown, const std::array<std::string, 2>& signers) {
    require(!personOf(signers[0]).empty() && !personOf(signers[1]).empty(), "Two names are needed.");
    require(personOf(signers[0]) != personOf(signers[1]), "Two different people must sign.");
    require(!shown.isEmpty(), "Nothing is counted yet. Add a photo or type a line.");
    if (shown.amends > 0) {
        requireText(shown.reason, "The reason for the amendment");
    }
    m_ledger.write([&] {
        const Case surgery = load(id);
        const Draft current = draft(surgery);
        for (const PhotoId photo : current.photos) {
            const PhotoRecord record = m_project.photo(photo);
            require(record.isCounted(), record.file.name + " is not counted yet.");
        }
        Count now = assemble(surgery, current);
        now.reason = shown.reason;
        now.queries = shown.queries;
        require(Json(now) == Json(shown), "The count changed meanwhile. Cancel, check it, and sign again.");
        append(id, kind::count, {signers[0], signers[1]}, now);
        if (const Balance balance = balanceOf(surgery, now); balance.differs()) {
            append(id, kind::log, {signers[0], signers[1]},
                   {{"text", titleOf(now.phase) + " signed with a difference. " + balance.differences() + '.'}});
        }
        discardDraft(id);
    });
}

void CaseBook::note(CaseId id, const std::string& author, const std::string& text) {
    requireText(author, "Your name");
    requireText(text, "A note");
    m_ledger.write([&] { append(load(id).id, kind::log, {author}, {{"text", text}}); });
}

void CaseBook::close(CaseId id, Ending ending, const std::string& reason, const std::string& author) {
    m_ledger.write([&] {
        const Case surgery = load(id);
        const std::string obstacle = obstacleTo(ending, surgery, draft(surgery));
        require(obstacle.empty(), obstacle);
        requireText(author, "Your name");
        if (ending != Ending::Correct) {
            requireText(reason, "A reason");
        }
        append(id, kind::closed, {author}, {{"ending", keyOf(ending)}, {"reason", reason}});
        discardDraft(id);
    });
}

int CaseBook::purge(CaseId id, const std::string& reason, const std::string& author) {
    requireText(author, "Your name");
    requireText(reason, "A reason");
    std::vector<PhotoFile> unwanted;
    int kept = 0;
    m_ledger.write([&] {
        const Case surgery = load(id);
        require(surgery.closure() != nullptr && draft(surgery).isEmpty(), "Only a closed case's photos can be purged.");
        std::set<std::string> hashes;
        for (const SignedCount& one : surgery.counts) {
            for (const CountedPhoto& photo : one.count.photos) {
                if (!hashes.insert(photo.file.hash).second) {
                    continue;
                }
                const bool inOtherCase = !othersWith(photo.file.hash, id).empty();
                if (const auto clinical = m_project.find(photo.file.hash, Collection::Clinical);
                    clinical && !inOtherCase) {
                    m_project.setRemoved(*clinical, true);
                }
                if (inOtherCase || m_project.find(photo.file.hash, Collection::Dataset)) {
                    ++kept;
                } else {
                    unwanted.push_back(photo.file);
                }
            }
        }
        append(id, kind::purged, {author}, {{"reason", reason}, {"photos", hashes}});
    });
    // After the record, so that a crash leaves photos to purge again, and never photos that are missing without cause.
    for (const PhotoFile& file : unwanted) {
        m_project.shelf().erase(file);
    }
    return kept;
}

std::vector<Case> CaseBook::othersWith(const std::string& photoHash, CaseId besides) const {
    const std::vector<CaseId> signedIn = m_ledger.casesMentioning(kind::count, photoHash);
    std::set<CaseId> ids(signedIn.begin(), signedIn.end());
    for (const CaseId id : m_ledger.casesWithDrafts()) {
        const Draft other = parseJson(m_ledger.draft(id));
        if (std::ranges::any_of(other.photos,
                                [&](PhotoId photo) { return m_project.photo(photo).file.hash == photoHash; })) {
            ids.insert(id);
        }
    }
    ids.erase(besides);
    std::vector<Case> cases;
    for (const CaseId id : ids) {
        if (Case other = load(id); !other.isPurged(photoHash)) {
            cases.push_back(std::move(other));
        }
    }
    return cases;
}

} // namespace chainlook
