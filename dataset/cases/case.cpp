#include "dataset/cases/case.h"

#include "dataset/files/parse_json.h"
#include "dataset/geometry/duplicates.h"

#include <QString>

namespace chainlook {

NLOHMANN_JSON_SERIALIZE_ENUM(Phase, {{Phase::Initial, "initial"},
                                     {Phase::Added, "added"},
                                     {Phase::Relief, "relief"},
                                     {Phase::Closing, "closing"},
                                     {Phase::Final, "final"}}) // NOLINT
NLOHMANN_JSON_SERIALIZE_ENUM(Ending, {{Ending::Unresolved, "unresolved"},
                                      {Ending::Correct, "correct"},
                                      {Ending::Resolved, "resolved"},
                                      {Ending::Waived, "waived"}}) // NOLINT
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PhotoFile, hash, extension, name, width, height)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TypedLine, item, seen, elsewhere, where)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CountedPhoto, file, chains, types, model, threshold, proposed, ownCount)

std::string titleOf(Phase phase) {
    return std::array{"Initial count", "Items added", "Staff relief", "Closing count", "Final count"}.at(
        static_cast<size_t>(phase));
}

std::string keyOf(Phase phase) {
    return Json(phase);
}

std::string keyOf(Ending ending) {
    return Json(ending);
}

std::string foldedName(const std::string& name) {
    return QString::fromStdString(name)
        .normalized(QString::NormalizationForm_KC)
        .simplified()
        .toCaseFolded()
        .toStdString();
}

Corrections correctionsOf(const CountedPhoto& photo) {
    const Marks confirmed = flatten(photo.chains);
    const Marks proposed = flatten(photo.proposed);
    const std::vector<int> partners = pairCrests(proposed, confirmed, 1);
    Corrections corrections;
    for (size_t i = 0; i < proposed.size(); ++i) {
        if (partners[i] < 0) {
            corrections.removed.push_back(proposed[i]);
        }
    }
    for (int i = 0; i < std::ssize(confirmed); ++i) {
        if (std::ranges::count(partners, i) == 0) {
            corrections.added.push_back(confirmed[i]);
        }
    }
    return corrections;
}

void Case::apply(const Record& record) {
    latest = {record.id, record.made, parseJson(record.authors), record.hash};
    const Json body = record.body.empty() ? Json() : parseJson(record.body);
    if (record.kind == kind::opened) {
        id = record.caseId;
        reference = body.at("reference");
        opened = latest;
    } else if (record.kind == kind::sheet) {
        sheet = body;
    } else if (record.kind == kind::count) {
        counts.push_back({latest, body.is_null() ? Count{} : body.get<Count>()});
    } else if (record.kind == kind::log) {
        log.push_back({latest, body.at("text")});
    } else if (record.kind == kind::closed) {
        closures.push_back({latest, body.at("ending"), body.at("reason")});
    } else if (record.kind == kind::purged) {
        purges.push_back({latest, body.at("reason"), body.at("photos")});
    }
}

const Closure* Case::closure() const {
    return closures.empty() || (!counts.empty() && counts.back().stamp.record > closures.back().stamp.record)
               ? nullptr
               : &closures.back();
}

std::string Case::state() const {
    return closure() != nullptr ? keyOf(closure()->ending) : "open";
}

std::vector<const SignedCount*> Case::standing() const {
    std::vector<const SignedCount*> inForce;
    for (const SignedCount& one : counts) {
        const auto amended =
            std::ranges::find(inForce, one.count.amends, [](const SignedCount* other) { return other->stamp.record; });
        if (amended != inForce.end()) {
            *amended = &one;
        } else {
            inForce.push_back(&one);
        }
    }
    return inForce;
}

int64_t Case::originOf(int64_t record) const {
    for (const SignedCount& one : counts | std::views::reverse) {
        if (one.stamp.record == record && one.count.amends > 0) {
            record = one.count.amends;
        }
    }
    return record;
}

bool Case::isPurged(const std::string& photoHash) const {
    return std::ranges::any_of(purges,
                               [&](const Purge& purge) { return std::ranges::count(purge.photos, photoHash) > 0; });
}

void to_json(Json& json, const SheetLine& line) {
    json = {{"item", line.item}, {"quantity", line.quantity}, {"ringed", line.ringed}};
}

void from_json(const Json& json, SheetLine& line) {
    line = {json.at("item"), json.at("quantity"), json.at("ringed")};
}

void to_json(Json& json, const Stamp& stamp) {
    json = {{"record", stamp.record}, {"time", stamp.made}, {"by", stamp.authors}, {"hash", stamp.hash}};
}

void to_json(Json& json, const Count& count) {
    json = {{"phase", count.phase},   {"photos", count.photos}, {"lines", count.lines},    {"sheet", count.sheet},
            {"amends", count.amends}, {"reason", count.reason}, {"queries", count.queries}};
}

void from_json(const Json& json, Count& count) {
    count = {json.at("phase"),  json.at("photos"), json.at("lines"),  json.at("sheet"),
             json.at("amends"), json.at("reason"), json.at("queries")};
}

void to_json(Json& json, const Draft& draft) {
    json = {{"phase", draft.phase},
            {"photos", draft.photos},
            {"lines", draft.lines},
            {"amends", draft.amends},
            {"stretches", Json::array()}};
    for (const Stretch& s : draft.stretches) {
        json["stretches"].push_back({s.photo, s.first.x, s.first.y, s.last.x, s.last.y, s.item});
    }
}

void from_json(const Json& json, Draft& draft) {
    draft = {json.at("phase"), json.at("photos"), json.at("lines"), {}, json.at("amends")};
    for (const Json& s : json.at("stretches")) {
        draft.stretches.push_back({s.at(0), {s.at(1), s.at(2)}, {s.at(3), s.at(4)}, s.at(5)});
    }
}

} // namespace chainlook
