#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace chainlook::model {

/// What a pickle describes, as inert data: nothing that it names is looked up or called.
class Pickle {
public:
    enum class Kind : uint8_t { Other, Integer, Text, Name, List, Dictionary, Call, Stored };

    struct Node {
        Kind kind = Kind::Other;
        int64_t integer = 0;
        std::string text; ///< For a name, "module.name".
        /// A list's items, a dictionary's keys and values in turn, or the reference of something stored. A call has
        /// what is called, its arguments, and then any items that were set on its result.
        std::vector<size_t> parts;
    };

    /// Protocols 2 to 5. Throws `std::invalid_argument` on anything else.
    explicit Pickle(std::string_view bytes);

    [[nodiscard]] const Node& root() const { return m_nodes.at(m_root); }
    /// Throws unless there is such a part, and of that kind.
    [[nodiscard]] const Node& part(const Node& node, size_t index, Kind kind) const;
    /// The entries with text keys of a dictionary, or of what a call made, such as an OrderedDict.
    [[nodiscard]] std::vector<std::pair<std::string, const Node*>> entries(const Node& node) const;

private:
    class Machine;

    std::vector<Node> m_nodes; ///< They refer to each other by index, so no nesting or cycle can overflow the stack.
    size_t m_root = 0;
};

} // namespace chainlook::model
