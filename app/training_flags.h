#pragma once

#include "training/jobs/job_settings.h"

#include <CLI/CLI.hpp>

namespace chainlook {

/// Adds the options that the window's advanced panel has. They fill `settings`, which must outlive the parsing.
void addTrainingFlags(CLI::App& command, JobSettings& settings);

} // namespace chainlook
