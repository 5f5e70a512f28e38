#include "dataset/cases/balance.h"

#include "dataset/files/text.h"

#include <format>

namespace chainlook {

namespace {

/// Quantities by item, in the order in which they were first named.
class Tally {
public:
    Tally() : m_lines{{ringedItem}} {}

    void add(const std::string& item, bool isType, int seen, int elsewhere = 0) {
        BalanceLine& own = lineFor(item, isType);
        own.seen += seen;
        own.elsewhere += elsewhere;
        if (own.isType) {
            add(ringedItem, false, seen, elsewhere);
        }
    }

    void add(const Count& count, const Sheet& sheet) {
        for (const CountedPhoto& photo : count.photos) {
            for (const std::string& type : photo.types) {
                add(type.empty() ? ringedItem : type, true, 1);
            }
        }
        for (const TypedLine& line : count.lines) {
            const auto isItsType = [&](const SheetLine& known) {
                return known.ringed && foldedName(known.item) == foldedName(line.item);
            };
            add(line.item, std::ranges::any_of(sheet, isItsType), line.seen, line.elsewhere);
        }
    }

    BalanceLine& lineFor(const std::string& item, bool isType) {
        const auto [place, isNew] = m_places.try_emplace(foldedName(item), m_lines.size());
        if (isNew) {
            m_lines.push_back({item, isType});
        }
        return m_lines[place->second];
    }

    /// Whether every ringed instrument has a type.
    [[nodiscard]] bool isTyped() const {
        int typed = 0;
        for (const BalanceLine& line : m_lines) {
            typed += line.isType ? line.total() : 0;
        }
        return typed == m_lines.front().total();
    }

    [[nodiscard]] const std::vector<BalanceLine>& lines() const { return m_lines; }

private:
    std::vector<BalanceLine> m_lines;
    std::map<std::string, size_t> m_places{{foldedName(ringedItem), 0}};
};

std::optional<Tally> expectedOf(const Case& surgery, const Count& count, int64_t record) {
    if (count.phase == Phase::Added || (count.phase == Phase::Initial && count.sheet.empty())) {
        return std::nullopt;
    }
    Tally expected;
    if (count.phase == Phase::Initial) {
        for (const SheetLine& line : count.sheet) {
            expected.add(line.item, line.ringed, line.quantity);
        }
        return expected;
    }
    const int64_t place = surgery.originOf(record > 0 ? record : count.amends);
    for (const SignedCount* earlier : surgery.standing()) {
        if (earlier->count.phase <= Phase::Added && (place == 0 || surgery.originOf(earlier->stamp.record) < place)) {
            expected.add(earlier->count, count.sheet);
        }
    }
    return expected;
}

} // namespace

bool Balance::differs() const {
    return std::ranges::any_of(lines, &BalanceLine::difference);
}

std::string Balance::differences() const {
    std::vector<std::string> parts;
    for (const BalanceLine& line : lines) {
        if (line.difference() != 0) {
            parts.push_back(line.item + ": " + differenceText(line.difference()));
        }
    }
    return joined(parts, "; ");
}

std::string differenceText(int difference) {
    return difference == 0 ? "none" : std::format("{} {}", std::abs(difference), difference < 0 ? "missing" : "extra");
}

Balance balanceOf(const Case& surgery, const Count& count, int64_t record) {
    std::optional<Tally> expected = expectedOf(surgery, count, record);
    Tally found;
    for (const BalanceLine& line : expected ? expected->lines() : std::vector<BalanceLine>{}) {
        found.lineFor(line.item, line.isType);
    }
    found.add(count, count.sheet);

    Balance balance{found.lines(), expected.has_value()};
    if (expected) {
        const bool expectedIsTyped = expected->isTyped();
        for (BalanceLine& line : balance.lines) {
            const BalanceLine& wanted = expected->lineFor(line.item, line.isType);
            const int quantity = wanted.total();
            // Where one side does not name a type, its instruments of no type may be just those.
            if (!line.isType || ((quantity > 0 || expectedIsTyped) && (line.total() > 0 || found.isTyped()))) {
                line.expected = quantity;
            }
        }
    }
    std::erase_if(balance.lines,
                  [](const BalanceLine& line) { return line.isType && !line.expected && line.total() == 0; });
    std::stable_partition(balance.lines.begin() + 1, balance.lines.end(),
                          [](const BalanceLine& line) { return line.isType; });
    return balance;
}

std::string obstacleTo(Ending ending, const Case& surgery, const Draft& draft) {
    if (surgery.closure() != nullptr) {
        return "The case is closed already.";
    }
    if (!draft.isEmpty()) {
        return "A count is under way. Sign it or discard it first.";
    }
    if (ending == Ending::Unresolved || ending == Ending::Waived) {
        return {};
    }
    const std::vector<const SignedCount*> counts = surgery.standing();
    if (counts.empty() || counts.back()->count.phase < Phase::Closing) {
        return "The last signed count must be a closing or a final count.";
    }
    const Balance balance = balanceOf(surgery, counts.back()->count, counts.back()->stamp.record);
    return balance.differs() ? "The numbers differ. " + balance.differences() + '.' : "";
}

} // namespace chainlook
