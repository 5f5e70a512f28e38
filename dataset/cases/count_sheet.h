#pragma once

#include "dataset/cases/case.h"

namespace chainlook {

/// Reads a count sheet that a spreadsheet saved as CSV, in any common separator and encoding. Title rows, empty rows
/// and totals are passed over, and an item that is listed twice is added up. Errors name the row.
Sheet readCountSheet(const fs::path& file);

} // namespace chainlook
