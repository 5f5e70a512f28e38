#include "app/commands.h"
#include "app/qt_arguments.h"
#include "dataset/cases/case_book.h"
#include "dataset/cases/case_tables.h"
#include "widgets/cases/case_report.h"

#include <iostream>

namespace chainlook {

bool listCases(const CasesArguments& arguments) {
    Project project = Project::open(arguments.project);
    QtArguments qt;
    const auto application = qt.application(/*paints=*/!arguments.exportTo.empty());
    const CaseBook book(project);
    for (const Case& surgery : book.list()) {
        if (!caseMatches(surgery, arguments.search) || (arguments.number > 0 && surgery.id != arguments.number)) {
            continue;
        }
        Json summary = caseSummary(surgery);
        std::string line =
            std::format("{}\t{}\t{}\t{}", surgery.id, surgery.opened.made, surgery.state(), surgery.reference);
        if (!arguments.exportTo.empty()) {
            const fs::path folder = exportCase(book.load(surgery.id), project.shelf(), arguments.exportTo);
            summary["exported"] = folder.string();
            line += '\t' + folder.string();
        }
        std::cout << (arguments.json ? jsonLine(summary) : line + '\n');
    }
    if (arguments.number > 0) {
        std::ignore = book.load(arguments.number);
    }
    return true;
}

} // namespace chainlook
