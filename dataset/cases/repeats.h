#pragma once

#include "dataset/cases/case_book.h"

namespace chainlook {

/// Whether two chains look like one row, or overlapping parts of it, photographed twice.
bool seemSameRow(const Chain& a, const Chain& b);

/// What signers should be asked about the count's photos: rows that may be counted twice, and photos that may be old.
std::vector<std::string> queriesAbout(const Count& count, const Case& surgery, const CaseBook& book,
                                      const PhotoShelf& shelf);

} // namespace chainlook
