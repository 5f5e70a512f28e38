#pragma once

#include "widgets/cases/case_desk.h"

#include <QWidget>

namespace chainlook {

/// The dialogs that start, find, amend and end cases.

/// Offers to take `shown`, unless that is 0, into the initial count.
void startCase(QWidget* parent, CaseDesk& desk, PhotoId shown);
void findCase(QWidget* parent, CaseDesk& desk);
void amendCount(QWidget* parent, CaseDesk& desk);
void closeCase(QWidget* parent, CaseDesk& desk);
void purgePhotos(QWidget* parent, CaseDesk& desk);

} // namespace chainlook
