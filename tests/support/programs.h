#pragma once

#include "dataset/geometry/mark_json.h"
#include "tests/support/support.h"

namespace chainlook::test {

struct Result {
    int status = 0; ///< -1 after a crash.
    std::string out;
    std::string error;

    [[nodiscard]] std::vector<Json> lines() const;
};

/// Runs with no display and no other environment than `variables`.
Result run(const fs::path& program, const std::vector<std::string>& arguments,
           const QStringList& variables = {"PATH=/usr/bin:/bin"});
Result program(const std::vector<std::string>& arguments);
/// With the shell's `ulimit` set to `limits`.
Result limitedProgram(const std::string& limits, std::vector<std::string> arguments);

/// A project with this many small approved pictures of stripes, a quarter of them each in val and in test.
void makeStripesProject(const fs::path& folder, int photos);

} // namespace chainlook::test
