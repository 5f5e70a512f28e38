#pragma once

#include "dataset/curation/progress.h"

#include <nlohmann/json.hpp>

#include <string>

namespace chainlook {

/// Shows progress where standard error is a terminal, and from now on makes Ctrl+C stop the work cleanly.
Progress terminalProgress(const std::string& what);

using Table = nlohmann::ordered_json;

/// Prints one line of JSON, or else a name and a value a line.
void printTable(const Table& table, bool json);

} // namespace chainlook
