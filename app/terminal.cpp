#include "app/terminal.h"

#include "dataset/geometry/mark_json.h"

#include <unistd.h>

#include <csignal>
#include <format>
#include <iostream>

namespace chainlook {
namespace {

volatile std::sig_atomic_t interrupted = 0;

} // namespace

Progress terminalProgress(const std::string& what) {
    std::ignore = std::signal(SIGINT, [](int) { interrupted = 1; });
    return [what](size_t done, size_t total) {
        if (::isatty(STDERR_FILENO) != 0) {
            std::cerr << std::format("{} {}%\r", what, 100 * done / total);
        }
        return interrupted == 0;
    };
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
