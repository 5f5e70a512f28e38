#include "dataset/cases/case_tables.h"

#include "dataset/cases/balance.h"
#include "dataset/files/csv.h"
#include "dataset/files/text.h"

#include <set>
#include <sstream>

namespace chainlook {

namespace {

constexpr std::array csvColumns{
    "case",      "record",      "time",      "by",          "entry",         "phase",        "amends",
    "item",      "expected",    "seen",      "elsewhere",   "difference",    "photo_sha256", "model_sha256",
    "threshold", "model_count", "own_count", "marks_added", "marks_removed", "text",         "record_sha256"};

Json toJson(const BalanceLine& line) {
    return {{"item", line.item},
            {"is_type", line.isType},
            {"expected", line.expected ? Json(*line.expected) : Json()},
            {"seen", line.seen},
            {"elsewhere", line.elsewhere},
            {"difference", line.expected ? Json(line.difference()) : Json()}};
}

Json figuresOf(const CountedPhoto& photo) {
    Json figures{{"item", photo.file.name}, {"seen", countMarks(photo.chains)}, {"photo_sha256", photo.file.hash}};
    if (!photo.model.empty()) {
        const Corrections corrections = correctionsOf(photo);
        figures.update({{"model_sha256", photo.model},
                        {"threshold", photo.threshold},
                        {"model_count", countMarks(photo.proposed)},
                        {"marks_added", corrections.added.size()},
                        {"marks_removed", corrections.removed.size()}});
    }
    if (photo.ownCount >= 0) {
        figures["own_count"] = photo.ownCount;
    }
    return figures;
}

std::string csvRow(const Json& cells) {
    std::string row;
    for (const char* column : csvColumns) {
        const Json cell = cells.value(column, Json());
        row += (row.empty() ? "" : ",") +
               (cell.is_string() ? textCell(cell.get<std::string>()) : (cell.is_null() ? "" : cell.dump()));
    }
    return row;
}

Json stamped(const Stamp& stamp, Json entry) {
    entry.update(stamp);
    return entry;
}

} // namespace

std::string caseCsv(const Case& surgery) {
    std::multimap<int64_t, std::string> rows;
    const auto add = [&](const Stamp& stamp, const std::string& entry, Json cells) {
        cells.update({{"case", surgery.reference},
                      {"record", stamp.record},
                      {"time", stamp.made},
                      {"by", joined(stamp.authors, "; ")},
                      {"entry", entry},
                      {"record_sha256", stamp.hash}});
        rows.emplace(stamp.record, csvRow(cells));
    };
    add(surgery.opened, "opened", Json::object());
    for (const auto& [stamp, count] : surgery.counts) {
        const auto addToCount = [&](const std::string& entry, Json cells) {
            cells.update({{"phase", keyOf(count.phase)}, {"amends", count.amends > 0 ? Json(count.amends) : Json()}});
            add(stamp, entry, std::move(cells));
        };
        for (const BalanceLine& line : balanceOf(surgery, count, stamp.record).lines) {
            addToCount(line.isType ? "type" : "line", toJson(line));
        }
        for (const CountedPhoto& photo : count.photos) {
            addToCount("photo", figuresOf(photo));
        }
        for (const TypedLine& line : count.lines) {
            if (!line.where.empty()) {
                addToCount("place", {{"item", line.item}, {"text", line.where}});
            }
        }
        for (const std::string& query : count.queries) {
            addToCount("query", {{"text", query}});
        }
        if (count.amends > 0) {
            addToCount("amendment", {{"text", count.reason}});
        }
    }
    for (const LogEntry& entry : surgery.log) {
        add(entry.stamp, "log", {{"text", entry.text}});
    }
    for (const Closure& closure : surgery.closures) {
        add(closure.stamp, "closed " + keyOf(closure.ending), {{"text", closure.reason}});
    }
    for (const Purge& purge : surgery.purges) {
        add(purge.stamp, "purged", {{"text", purge.reason}});
    }
    // The mark makes Excel read UTF-8.
    std::string text = "\xEF\xBB\xBF" + joined({csvColumns.begin(), csvColumns.end()}, ",") + "\r\n";
    for (const auto& [record, row] : rows) {
        text += row + "\r\n";
    }
    return text;
}

Json caseJson(const Case& surgery) {
    Json json = caseSummary(surgery);
    json.update({{"sheet", surgery.sheet},
                 {"latest", surgery.latest},
                 {"counts", Json::array()},
                 {"log", Json::array()},
                 {"closings", Json::array()},
                 {"purges", Json::array()}});
    for (const auto& [stamp, count] : surgery.counts) {
        Json entry = stamped(stamp, count);
        for (const BalanceLine& line : balanceOf(surgery, count, stamp.record).lines) {
            entry["balance"].push_back(toJson(line));
        }
        for (size_t i = 0; i < count.photos.size(); ++i) {
            entry["photos"][i]["figures"] = figuresOf(count.photos[i]);
        }
        json["counts"].push_back(entry);
    }
    for (const LogEntry& entry : surgery.log) {
        json["log"].push_back(stamped(entry.stamp, {{"text", entry.text}}));
    }
    for (const Closure& closure : surgery.closures) {
        json["closings"].push_back(
            stamped(closure.stamp, {{"ending", keyOf(closure.ending)}, {"reason", closure.reason}}));
    }
    for (const Purge& purge : surgery.purges) {
        json["purges"].push_back(stamped(purge.stamp, {{"reason", purge.reason}, {"photos", purge.photos}}));
    }
    return json;
}

Json caseSummary(const Case& surgery) {
    std::set<std::string> signers;
    for (const SignedCount& one : surgery.counts) {
        signers.insert(one.stamp.authors.begin(), one.stamp.authors.end());
    }
    return {{"case", surgery.id},       {"reference", surgery.reference},         {"opened", surgery.opened.made},
            {"state", surgery.state()}, {"signed_counts", surgery.counts.size()}, {"signers", signers}};
}

bool caseMatches(const Case& surgery, const std::string& search) {
    const Json summary = caseSummary(surgery);
    const std::string text =
        foldedName(joined({surgery.reference, surgery.opened.made, joined(summary.at("signers"))}));
    std::istringstream words(foldedName(search));
    for (std::string word; words >> word;) {
        // "resolved" must not find the unresolved.
        if (text.find(word) == std::string::npos && !surgery.state().starts_with(word)) {
            return false;
        }
    }
    return true;
}

} // namespace chainlook
