#pragma once

#include "dataset/cases/case.h"

namespace chainlook {

/// A row for each line of each signed count, and for each photo, log entry, closing and purge.
std::string caseCsv(const Case& surgery);
/// All that the records hold, with each count's balance.
Json caseJson(const Case& surgery);
/// What a list of cases shows.
Json caseSummary(const Case& surgery);
/// Whether each word of `search` is in the summary.
bool caseMatches(const Case& surgery, const std::string& search);

} // namespace chainlook
