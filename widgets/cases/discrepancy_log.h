#pragma once

#include "widgets/cases/case_desk.h"

#include <QWidget>

namespace chainlook {

/// The difference, the first and the latest rows side by side, and the steps taken to find its cause.
void showDiscrepancyLog(QWidget* parent, CaseDesk& desk);

} // namespace chainlook
