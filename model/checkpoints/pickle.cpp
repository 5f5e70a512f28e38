#include "model/checkpoints/pickle.h"

#include <cstring>
#include <format>
#include <map>
#include <stdexcept>

namespace chainlook::model {

namespace {

constexpr size_t mostNodes = 4'000'000;

[[noreturn]] void damaged() {
    throw std::invalid_argument("its pickle is damaged");
}

} // namespace

class Pickle::Machine {
public:
    Machine(std::string_view bytes, std::vector<Node>& nodes) : m_rest(bytes), m_nodes(nodes) {}

    size_t run() {
        for (char code = take(1)[0]; code != '.'; code = take(1)[0]) {
            if (!pushValue(code) && !combine(code) && !keepBooks(code)) {
                throw std::invalid_argument(
                    std::format("its pickle uses the instruction {:#04x}, which no checkpoint needs",
                                static_cast<unsigned char>(code)));
            }
            if (m_nodes.size() + m_stack.size() + m_marks.size() + m_memo.size() > mostNodes) {
                throw std::invalid_argument("its pickle holds too much");
            }
        }
        return pop();
    }

private:
    std::string_view take(uint64_t size) {
        if (size > m_rest.size()) {
            damaged();
        }
        const std::string_view taken = m_rest.substr(0, size);
        m_rest.remove_prefix(size);
        return taken;
    }

    uint64_t number(size_t size) {
        uint64_t value = 0;
        std::memcpy(&value, take(size).data(), std::min(size, sizeof value));
        return value;
    }

    std::string line() {
        const std::string_view text = take(m_rest.find('\n'));
        take(1);
        return std::string(text);
    }

    void push(Node node) {
        m_stack.push_back(m_nodes.size());
        m_nodes.push_back(std::move(node));
    }

    [[nodiscard]] size_t top() const {
        if (m_stack.empty()) {
            damaged();
        }
        return m_stack.back();
    }

    std::vector<size_t> popMany(size_t count) {
        if (count > m_stack.size()) {
            damaged();
        }
        std::vector<size_t> items(m_stack.end() - static_cast<int64_t>(count), m_stack.end());
        m_stack.resize(m_stack.size() - count);
        return items;
    }

    size_t pop() { return popMany(1)[0]; }

    std::vector<size_t> popToMark() {
        if (m_marks.empty()) {
            damaged();
        }
        const size_t mark = m_marks.back();
        m_marks.pop_back();
        return popMany(m_stack.size() - mark);
    }

    void extend(const std::vector<size_t>& items) {
        std::vector<size_t>& parts = m_nodes[top()].parts;
        parts.insert(parts.end(), items.begin(), items.end());
    }

    void pushInteger(uint64_t bits, size_t size, bool isSigned) {
        const bool negative = isSigned && size > 0 && size < 8 && (bits >> (8 * size - 1)) != 0;
        push({Kind::Integer, static_cast<int64_t>(negative ? bits | (~uint64_t{0} << (8 * size)) : bits)});
    }

    bool pushValue(char code) {
        switch (code) {
        case 'K':
            pushInteger(number(1), 1, false);
            break;
        case 'M':
            pushInteger(number(2), 2, false);
            break;
        case 'J':
            pushInteger(number(4), 4, true);
            break;
        case '\x8a': {
            const size_t size = number(1);
            pushInteger(number(size), size, true);
            break;
        }
        case 'U':
        case 'C':
        case '\x8c':
            push({.kind = Kind::Text, .text = std::string(take(number(1)))});
            break;
        case 'X':
        case 'T':
        case 'B':
            push({.kind = Kind::Text, .text = std::string(take(number(4)))});
            break;
        case 'c': {
            const std::string module = line();
            push({.kind = Kind::Name, .text = module + '.' + line()});
            break;
        }
        case 'G':
            take(8);
            [[fallthrough]];
        case 'N':
        case '\x88':
        case '\x89':
            push({});
            break;
        case '}':
            push({Kind::Dictionary});
            break;
        case ']':
        case ')':
        case '\x8f':
            push({Kind::List});
            break;
        default:
            return false;
        }
        return true;
    }

    bool combine(char code) {
        switch (code) {
        case 't':
            push({.kind = Kind::List, .parts = popToMark()});
            break;
        case '\x85':
        case '\x86':
        case '\x87':
            push({.kind = Kind::List, .parts = popMany(code - '\x84')});
            break;
        case 'R':
        case '\x81':
            push({.kind = Kind::Call, .parts = popMany(2)});
            break;
        case 'Q':
            push({.kind = Kind::Stored, .parts = popMany(1)});
            break;
        case '\x93': {
            const std::vector<size_t> words = popMany(2);
            push({.kind = Kind::Name,
                  .text = m_nodes[words[0]].text.substr(0, 64) + '.' + m_nodes[words[1]].text.substr(0, 64)});
            break;
        }
        case 'a':
            extend(popMany(1));
            break;
        case 's':
            extend(popMany(2));
            break;
        case 'e':
        case 'u':
        case '\x90':
            extend(popToMark());
            break;
        // The state of an object is of no use here.
        case 'b':
            pop();
            break;
        default:
            return false;
        }
        return true;
    }

    bool keepBooks(char code) {
        switch (code) {
        case '\x80':
            take(1);
            break;
        case '\x95':
            take(8);
            break;
        case '(':
            m_marks.push_back(m_stack.size());
            break;
        case 'q':
        case 'r':
            m_memo[number(code == 'q' ? 1 : 4)] = top();
            break;
        case '\x94':
            m_memo.emplace(m_memo.size(), top());
            break;
        case 'h':
        case 'j': {
            const auto found = m_memo.find(number(code == 'h' ? 1 : 4));
            if (found == m_memo.end()) {
                damaged();
            }
            m_stack.push_back(found->second);
            break;
        }
        default:
            return false;
        }
        return true;
    }

    std::string_view m_rest;
    std::vector<Node>& m_nodes;
    std::vector<size_t> m_stack;
    std::vector<size_t> m_marks;
    std::map<uint64_t, size_t> m_memo;
};

Pickle::Pickle(std::string_view bytes) : m_root(Machine(bytes, m_nodes).run()) {}

const Pickle::Node& Pickle::part(const Node& node, size_t index, Kind kind) const {
    if (index >= node.parts.size() || m_nodes[node.parts[index]].kind != kind) {
        damaged();
    }
    return m_nodes[node.parts[index]];
}

std::vector<std::pair<std::string, const Pickle::Node*>> Pickle::entries(const Node& node) const {
    std::vector<std::pair<std::string, const Node*>> found;
    for (size_t i = node.kind == Kind::Call ? 2 : 0; i + 1 < node.parts.size(); i += 2) {
        if (const Node& key = m_nodes[node.parts[i]]; key.kind == Kind::Text) {
            found.emplace_back(key.text.substr(0, 256), &m_nodes[node.parts[i + 1]]);
        }
    }
    return found;
}

} // namespace chainlook::model
