#include "app/commands.h"
#include "app/terminal.h"
#include "dataset/files/text.h"
#include "dataset/store/backups.h"
#include "dataset/store/project.h"

#include <format>
#include <iostream>

namespace chainlook {

bool splitPhotos(const SplitArguments& arguments) {
    Project project = Project::open(arguments.project);
    const std::vector<PhotoRecord> photos = project.photos(Collection::Dataset);
    const std::vector<Relation> relations =
        findRelatives(photos, project.shelf(), terminalProgress("Looking for copies"));
    if (arguments.check) {
        const std::vector<Relation> leaks = leaksAmong(photos, relations);
        for (const Relation& leak : leaks) {
            std::cout << describeLeak(photos[leak.first], photos[leak.second], leak.kind, "\t") << '\n';
        }
        std::cout << (leaks.empty() ? "No leaks" : counted(std::ssize(leaks), "leak")) << " among "
                  << counted(std::ssize(photos), "photo") << ".\n";
        return leaks.empty();
    }
    const std::vector<Split> splits = arguments.mend
                                          ? mendLeaks(photos, relations)
                                          : assignSplits(photos, relations, arguments.ratios, arguments.seed);
    backUp(project.database());
    project.together([&] {
        for (size_t i = 0; i < photos.size(); ++i) {
            project.setSplit(photos[i].id, splits[i]);
        }
    });
    for (const Split split : assignedSplits) {
        std::cout << std::format("{:<12}{}\n", nameOf(split), std::ranges::count(splits, split));
    }
    return true;
}

} // namespace chainlook
