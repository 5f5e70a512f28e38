#pragma once

#include "dataset/curation/progress.h"

#include <nlohmann/json.hpp>

#include <string>

namespace chainlook {

/// Shows progress where standard error is a terminal, and from now on makes Ctrl+C stop the work cleanly.
Progress terminalProgress(const std::string& what);

/// A bar on standard error: redrawn on a terminal, and elsewhere printed once for every tenth.
class ProgressBar {
public:
    ProgressBar();
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// Returns false once Ctrl+C has been pressed.
    bool show(double done, const std::string& text);

private:
    bool m_terminal;
    int m_tenth = -1;
};

using Table = nlohmann::ordered_json;

/// Prints one line of JSON, or else a name and a value a line.
void printTable(const Table& table, bool json);

} // namespace chainlook
