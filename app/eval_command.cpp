#include "app/commands.h"
#include "app/qt_arguments.h"
#include "app/terminal.h"
#include "training/client/worker_client.h"
#include "training/studies/model_shelf.h"
#include "widgets/inspect/report.h"

namespace chainlook {

bool evaluate(const EvalArguments& arguments) {
    const Project project = Project::open(arguments.project);
    QtArguments qt;
    const auto application = qt.application(/*paints=*/!arguments.report.empty());
    const Evaluation evaluation = evaluateModel(
        project, arguments.model.empty() ? activeModel(project, starterModel()) : modelAt(arguments.model),
        arguments.split, terminalProgress("Counting"));
    Table table{{"photos", evaluation.scores.photos}};
    for (const Figure& figure : evaluation.figures()) {
        table[figure.key] = figure.value ? Table(std::round(*figure.value * 1e4) / 1e4) : Table();
    }
    printTable(table, arguments.json);
    if (!arguments.csv.empty()) {
        writeFile(arguments.csv, evaluation.csv());
    }
    if (!arguments.report.empty()) {
        writeFile(arguments.report, evaluationReport(evaluation, project.shelf()));
    }
    return true;
}

} // namespace chainlook
