#pragma once

#include "dataset/files/files.h"

#include <iosfwd>

namespace chainlook {

/// Answers count requests until `requests` ends. A photo that cannot be read gets a reply with an error.
void serve(const fs::path& modelFile, const std::string& device, std::istream& requests, std::ostream& replies);

} // namespace chainlook
