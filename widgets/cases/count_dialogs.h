#pragma once

#include "widgets/cases/case_desk.h"

#include <QWidget>

namespace chainlook {

/// The dialogs that fill in and sign the count under way.

/// `item` may be empty, for a new line.
void typeLine(QWidget* parent, CaseDesk& desk, const QString& item);
void assignType(QWidget* parent, CaseDesk& desk, PhotoId photo);
/// Shows the sheet, for a person to say which of its items have rings.
void confirmSheet(QWidget* parent, CaseDesk& desk, const Sheet& sheet);
void signCount(QWidget* parent, CaseDesk& desk);

} // namespace chainlook
