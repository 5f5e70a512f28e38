#include "dataset/cases/fhir.h"

#include "dataset/cases/balance.h"
#include "dataset/files/text.h"

#include <QUuid>

#include <format>

namespace chainlook {

namespace {

Json coded(const std::string& code, const std::string& text) {
    return {{"coding", Json::array({{{"system", "urn:chainlook:count"}, {"code", code}}})}, {"text", text}};
}

Json identifiers(const std::string& system, const std::string& value) {
    return Json::array({{{"system", "urn:chainlook:" + system}, {"value", value}}});
}

/// FHIR's strings are never empty, and hold no white space but the four common kinds.
std::string plain(const std::string& text) {
    return QString::fromStdString(text).simplified().toStdString();
}

Json noteOf(const Stamp& stamp, const std::string& text) {
    return {{"authorString", plain(joined(stamp.authors))}, {"time", stamp.made}, {"text", plain(text)}};
}

class Bundle {
public:
    explicit Bundle(const Case& surgery) : m_case(surgery) {}

    /// Returns a reference to it. The same `name` is the same resource, in every export of the case.
    Json add(const std::string& name, Json resource) {
        const std::string id = QUuid::createUuidV5(QUuid(), QByteArray::fromStdString(m_case.opened.hash + name))
                                   .toString(QUuid::WithoutBraces)
                                   .toStdString();
        resource["id"] = id;
        if (std::ranges::none_of(m_entries, [&](const Json& entry) { return entry.at("resource").at("id") == id; })) {
            m_entries.push_back({{"fullUrl", "urn:uuid:" + id}, {"resource", std::move(resource)}});
        }
        return {{"reference", "urn:uuid:" + id}};
    }

    [[nodiscard]] Json json() const {
        return {{"resourceType", "Bundle"},
                {"type", "collection"},
                {"timestamp", m_case.latest.made},
                {"identifier", identifiers("record", m_case.latest.hash).at(0)},
                {"entry", m_entries}};
    }

private:
    const Case& m_case;
    Json m_entries = Json::array();
};

Json procedureOf(const Case& surgery) {
    const Closure* closure = surgery.closure();
    Json procedure{{"resourceType", "Procedure"},
                   {"identifier", identifiers("case", plain(surgery.reference))},
                   {"status", closure != nullptr ? "completed" : "in-progress"},
                   {"code", coded("surgical-count", "Surgical count")},
                   {"subject", {{"display", "The patient of case " + plain(surgery.reference)}}},
                   {"performedPeriod", {{"start", surgery.opened.made}}}};
    if (closure != nullptr) {
        procedure["performedPeriod"]["end"] = closure->stamp.made;
        procedure["outcome"] = coded(surgery.state(), surgery.state());
    }
    for (const LogEntry& entry : surgery.log) {
        procedure["note"].push_back(noteOf(entry.stamp, entry.text));
    }
    for (const Closure& one : surgery.closures) {
        procedure["note"].push_back(noteOf(one.stamp, "Closed as " + keyOf(one.ending) + ". " + one.reason));
    }
    for (const Purge& purge : surgery.purges) {
        procedure["note"].push_back(noteOf(purge.stamp, "Photos purged. " + purge.reason));
    }
    return procedure;
}

Json mediaOf(const CountedPhoto& photo, Bundle& bundle) {
    Json media{{"resourceType", "Media"},     {"identifier", identifiers("sha256", photo.file.hash)},
               {"status", "completed"},       {"width", photo.file.width},
               {"height", photo.file.height}, {"content", {{"title", plain(photo.file.name)}}}};
    std::string figures = std::format("Confirmed: {}.", countMarks(photo.chains));
    if (!photo.model.empty()) {
        const Corrections corrections = correctionsOf(photo);
        figures += std::format(" Model: {}, at threshold {}. Marks added: {}, removed: {}.", countMarks(photo.proposed),
                               photo.threshold, corrections.added.size(), corrections.removed.size());
        media["device"] = bundle.add(photo.model, {{"resourceType", "Device"},
                                                   {"identifier", identifiers("sha256", photo.model)},
                                                   {"type", coded("model", "Chainlook counting model")}});
    }
    media["note"] = Json::array({{{"text", figures}}});
    return media;
}

Json componentsOf(const Balance& balance) {
    Json components = Json::array();
    for (const BalanceLine& line : balance.lines) {
        const auto add = [&](const std::string& code, int value) {
            components.push_back(
                {{"code", coded(line.isType ? "type-" + code : code, plain(line.item))}, {"valueInteger", value}});
        };
        add("seen", line.seen);
        add("elsewhere", line.elsewhere);
        if (line.expected) {
            add("expected", *line.expected);
            add("difference", line.difference());
        }
    }
    return components;
}

void addCount(Bundle& bundle, const Case& surgery, const SignedCount& one, const Json& procedure) {
    const auto& [stamp, count] = one;
    const Balance balance = balanceOf(surgery, count, stamp.record);
    const char* const inForce = count.amends > 0 ? "amended" : "final";
    Json observation{{"resourceType", "Observation"},
                     {"identifier", identifiers("record", stamp.hash)},
                     {"partOf", Json::array({procedure})},
                     {"status", std::ranges::count(surgery.standing(), &one) > 0 ? inForce : "entered-in-error"},
                     {"code", coded(keyOf(count.phase), titleOf(count.phase) + ": ringed instruments")},
                     {"effectiveDateTime", stamp.made},
                     {"valueInteger", balance.lines.front().total()},
                     {"component", componentsOf(balance)}};
    if (balance.compared) {
        observation["interpretation"] = Json::array({balance.differs() ? coded("differs", plain(balance.differences()))
                                                                       : coded("agrees", "The numbers agree")});
    }
    if (count.amends > 0) {
        observation["note"].push_back(noteOf(stamp, count.reason));
    }
    for (const CountedPhoto& photo : count.photos) {
        observation["derivedFrom"].push_back(bundle.add(stamp.hash + photo.file.hash, mediaOf(photo, bundle)));
    }
    Json provenance{{"resourceType", "Provenance"}, {"recorded", stamp.made}};
    for (const std::string& signer : stamp.authors) {
        const Json person = bundle.add(
            foldedName(signer), {{"resourceType", "Practitioner"}, {"name", Json::array({{{"text", plain(signer)}}})}});
        observation["performer"].push_back(person);
        provenance["agent"].push_back({{"type", coded("signer", "Signer")}, {"who", person}});
    }
    provenance["target"].push_back(bundle.add(stamp.hash, observation));
    bundle.add("signed " + stamp.hash, provenance);
}

} // namespace

Json caseFhir(const Case& surgery) {
    Bundle bundle(surgery);
    const Json procedure = bundle.add({}, procedureOf(surgery));
    for (const SignedCount& one : surgery.counts) {
        addCount(bundle, surgery, one, procedure);
    }
    return bundle.json();
}

} // namespace chainlook
