#pragma once

#include "dataset/cases/case.h"

#include <QImage>
#include <QTextDocument>

namespace chainlook {

/// A case's record for people to read. Any thread may make one.
struct CaseReport {
    QString html;
    std::map<QString, QImage> pictures;

    CaseReport(const Case& surgery, const PhotoShelf& shelf);
    void fill(QTextDocument& document) const;
};

/// Writes the record as PDF, CSV, JSON and FHIR, with the photos stripped of metadata, into a new folder in `parent`,
/// and returns that.
fs::path exportCase(const Case& surgery, const PhotoShelf& shelf, const fs::path& parent);

} // namespace chainlook
