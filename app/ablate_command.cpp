#include "app/commands.h"
#include "app/qt_arguments.h"
#include "app/terminal.h"
#include "training/client/worker_client.h"
#include "widgets/inspect/report.h"

#include <format>
#include <iostream>

namespace chainlook {

bool ablate(const AblateArguments& arguments) {
    const Project project = Project::open(arguments.project);
    QtArguments qt;
    const auto application = qt.application(/*paints=*/true);
    AblationPlan plan = arguments.plan;
    plan.from = arguments.choices.start();
    plan.settings = arguments.choices.settings(plan.from, {{"epochs", 8}});
    const Snapshot snapshot = snapshotWithWarnings(project);
    std::vector<AblationRow> rows;
    {
        ProgressBar bar;
        rows = runAblation(project, snapshot, plan,
                           [&](const std::string& run, double done) { return bar.show(done, run); });
    }
    writeFile(plan.folder / "ablation.csv", ablationCsv(rows));
    writeFile(plan.folder / "ablation.html", ablationReport(rows, project.shelf()));
    std::cout << std::format("{:<28}{:<16}{:<16}{}\n", "", "MAE", "Exact", "F1");
    for (const AblationRow& row : rows) {
        std::cout << std::format("{:<28}{:<16}{:<16}{}\n", row.variant->title, row.spread("mae").text(),
                                 row.spread("exact").text(), row.spread("f1").text());
    }
    return true;
}

} // namespace chainlook
