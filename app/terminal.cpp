#include "app/terminal.h"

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

} // namespace chainlook
