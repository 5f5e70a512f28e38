#include "app/terminal.h"

#include "dataset/geometry/mark_json.h"

#include <unistd.h>

#include <csignal>
#include <format>
#include <iostream>

namespace chainlook {
namespace {

volatile std::sig_atomic_t interrupted = 0;

void catchInterrupts() {
    std::ignore = std::signal(SIGINT, [](int) { interrupted = 1; });
}

} // namespace

Progress terminalProgress(const std::string& what) {
    catchInterrupts();
    return [what](size_t done, size_t total) {
        if (::isatty(STDERR_FILENO) != 0) {
            std::cerr << std::format("{} {}%\r", what, 100 * done / total);
        }
        return interrupted == 0;
    };
}

ProgressBar::ProgressBar() : m_terminal(::isatty(STDERR_FILENO) != 0) {
    catchInterrupts();
}

ProgressBar::~ProgressBar() {
    std::ignore = std::signal(SIGINT, SIG_DFL);
    std::cerr << (m_terminal && m_tenth >= 0 ? "\n" : "");
}

bool ProgressBar::show(double done, const std::string& text) {
    constexpr int width = 20;
    const auto tenth = static_cast<int>(10 * done);
    if (std::exchange(m_tenth, tenth) != tenth || m_terminal) {
        std::cerr << std::format("{}[{:<{}}] {:3.0f}%  {}{}", m_terminal ? "\r" : "",
                                 std::string(static_cast<size_t>(width * done), '#'), width, 100 * done, text,
                                 m_terminal ? "\033[K" : "\n");
    }
    return interrupted == 0;
}

void printTable(const Table& table, bool json) {
    if (json) {
        std::cout << jsonLine(table);
        return;
    }
    const Table lines = table.flatten();
    for (const auto& [key, value] : lines.items()) {
        std::cout << std::format("{:<17}{}\n", key.substr(key.rfind('/') + 1),
                                 value.is_string() ? value.get<std::string>() : value.dump());
    }
}

} // namespace chainlook
