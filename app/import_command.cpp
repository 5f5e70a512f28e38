#include "app/commands.h"
#include "app/terminal.h"
#include "dataset/curation/importer.h"
#include "dataset/files/text.h"
#include "dataset/formats/read_source.h"
#include "dataset/store/backups.h"

#include <iostream>

namespace chainlook {

bool importPhotos(const ImportArguments& arguments) {
    const Source source = readSource(arguments.source);
    const fs::path within =
        fs::weakly_canonical(fs::absolute(arguments.project)).lexically_relative(fs::canonical(arguments.source));
    if (!within.empty() && *within.begin() != "..") {
        throw FileError(arguments.project, "the project cannot lie inside the source, which an import never changes");
    }
    const std::string caption = Project::existsAt(arguments.project) ? captionOf(Project::open(arguments.project)) : "";
    const std::optional<std::string> kind = chooseKind(source, arguments.kind, caption);
    if (!kind) {
        throw FileError(arguments.source, (arguments.kind.empty() ? "a project counts one kind of object"
                                                                  : "there is no class \"" + arguments.kind + '"') +
                                              "; choose with --class from: " + joined(kindsIn(source)));
    }
    Project project = Project::openOrCreate(arguments.project);
    if (!caption.empty()) {
        backUp(project.database());
    }
    const ImportReport report =
        importSource(project, source, {*kind, arguments.replace}, terminalProgress("Importing"));
    for (const std::string& note : report.notes) {
        std::cerr << "Note: " << note << '\n';
    }
    for (const std::string& problem : report.problems) {
        std::cerr << "Skipped: " << problem << '\n';
    }
    if (report.kept > 0) {
        std::cerr << "To take the source's labels in place of those in the project, add --replace.\n";
    }
    std::cout << report.summary() << '\n';
    return report.problems.empty() && !report.cancelled;
}

} // namespace chainlook
