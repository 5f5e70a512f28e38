#pragma once

#include "dataset/geometry/mark_json.h"
#include "dataset/store/ledger.h"

#include <array>

namespace chainlook {

enum class Phase : uint8_t { Initial, Added, Relief, Closing, Final };
constexpr std::array allPhases{Phase::Initial, Phase::Added, Phase::Relief, Phase::Closing, Phase::Final};

enum class Ending : uint8_t { Correct, Resolved, Unresolved, Waived };

/// As people read them, and as files hold them.
std::string titleOf(Phase phase);
std::string keyOf(Phase phase);
std::string keyOf(Ending ending);

/// The line that the marks fill.
constexpr const char* ringedItem = "Ringed instruments";

/// The same for two names that differ only in letter case, spacing or Unicode form.
std::string foldedName(const std::string& name);

struct SheetLine {
    std::string item;
    int quantity = 0;
    bool ringed = false;

    friend bool operator==(const SheetLine&, const SheetLine&) = default;
};
using Sheet = std::vector<SheetLine>;

/// What people counted without a photo.
struct TypedLine {
    std::string item;
    int seen = 0;
    int elsewhere = 0; ///< Off the table, and accounted for.
    std::string where;
};

/// A photo as it was counted.
struct CountedPhoto {
    PhotoFile file;
    Chains chains;                  ///< What people confirmed.
    std::vector<std::string> types; ///< For each mark in counting order, the sheet's type or nothing.
    std::string model;              ///< SHA-256 of the model's file; empty if no model counted it.
    double threshold = 0;
    Chains proposed;
    int ownCount = PhotoRecord::noOwnCount;
};

/// How the confirmed marks differ from the model's.
struct Corrections {
    Marks added;
    Marks removed;
};
Corrections correctionsOf(const CountedPhoto& photo);

struct Count {
    Phase phase = Phase::Initial;
    std::vector<CountedPhoto> photos;
    std::vector<TypedLine> lines;
    Sheet sheet;                      ///< As it stood.
    int64_t amends = 0;               ///< The record of the count that this one takes the place of.
    std::string reason;               ///< For an amendment.
    std::vector<std::string> queries; ///< What the signers were asked about the photos, and confirmed.

    [[nodiscard]] bool isEmpty() const { return photos.empty() && lines.empty(); }
};

/// Who made a record, and when.
struct Stamp {
    int64_t record = 0;
    std::string made;
    std::vector<std::string> authors;
    std::string hash;
};

struct SignedCount {
    Stamp stamp;
    Count count;
};

struct LogEntry {
    Stamp stamp;
    std::string text;
};

struct Closure {
    Stamp stamp;
    Ending ending = Ending::Correct;
    std::string reason;
};

struct Purge {
    Stamp stamp;
    std::string reason;
    std::vector<std::string> photos; ///< Their hashes.
};

/// The kinds of record.
namespace kind {
constexpr std::string_view opened = "opened";
constexpr std::string_view sheet = "sheet";
constexpr std::string_view count = "count";
constexpr std::string_view log = "log";
constexpr std::string_view closed = "closed";
constexpr std::string_view purged = "purged";
} // namespace kind

/// What a case's records add up to.
struct Case {
    CaseId id = 0;
    std::string reference;
    Stamp opened;
    Stamp latest;
    Sheet sheet;
    std::vector<SignedCount> counts; ///< As they were signed, amendments too.
    std::vector<LogEntry> log;
    std::vector<Closure> closures;
    std::vector<Purge> purges;

    /// Takes in the next record. A count whose body was left unread has only its stamp.
    void apply(const Record& record);

    /// Null while the case is open. An amendment opens a closed case again.
    [[nodiscard]] const Closure* closure() const;
    /// "open", or how it was closed.
    [[nodiscard]] std::string state() const;
    /// The counts in force, in order: an amendment stands in the place of what it amends.
    [[nodiscard]] std::vector<const SignedCount*> standing() const;
    /// The record of the count that this one amends, through any amendments between; else its own.
    [[nodiscard]] int64_t originOf(int64_t record) const;
    [[nodiscard]] bool isPurged(const std::string& photoHash) const;
};

/// Marks from the one nearest `first` to the one nearest `last` are of one type. Places outlast edits; numbers do not.
struct Stretch {
    PhotoId photo = 0;
    Point first;
    Point last;
    std::string item;
};

/// A count that is not signed yet. Its photos' marks are those of the moment.
struct Draft {
    Phase phase = Phase::Initial;
    std::vector<PhotoId> photos;
    std::vector<TypedLine> lines;
    std::vector<Stretch> stretches;
    int64_t amends = 0;

    [[nodiscard]] bool isEmpty() const { return photos.empty() && lines.empty(); }
};

void to_json(Json& json, const SheetLine& line);
void from_json(const Json& json, SheetLine& line);
void to_json(Json& json, const Stamp& stamp);
void to_json(Json& json, const Count& count);
void from_json(const Json& json, Count& count);
void to_json(Json& json, const Draft& draft);
void from_json(const Json& json, Draft& draft);

} // namespace chainlook
