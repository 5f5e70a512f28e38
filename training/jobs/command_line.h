#pragma once

#include <CLI/CLI.hpp>

#include <iostream>

namespace chainlook {

constexpr int exitFailed = 1;
constexpr int exitUsage = 2;

/// Parses the arguments, which runs the chosen subcommand, and gives the exit status. A subcommand that has reported
/// its own failures throws `CLI::RuntimeError`; other errors are left to the caller.
inline int runCommandLine(CLI::App& app, int argc, char** argv) {
    try {
        app.parse(argc, argv);
        return 0;
    } catch (const CLI::RuntimeError& failure) {
        return failure.get_exit_code();
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : exitUsage;
    }
}

} // namespace chainlook
