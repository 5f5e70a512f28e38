#include "app/commands.h"
#include "app/terminal.h"
#include "dataset/curation/exporter.h"

#include <iostream>

namespace chainlook {

bool exportPhotos(const ExportArguments& arguments) {
    const ExportReport report = exportDataset(Project::open(arguments.project), arguments.folder,
                                              formatNamed(arguments.format), terminalProgress("Exporting"));
    for (const std::string& problem : report.problems) {
        std::cerr << problem << '\n';
    }
    std::cout << report.summary() << '\n';
    return report.problems.empty();
}

} // namespace chainlook
