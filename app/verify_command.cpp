#include "app/commands.h"
#include "app/terminal.h"
#include "dataset/cases/verify.h"
#include "dataset/files/text.h"
#include "dataset/store/backups.h"

#include <format>
#include <iostream>

namespace chainlook {

bool verify(const VerifyArguments& arguments) {
    const Verification result = verifyProject(Project::open(arguments.project), terminalProgress("Checking photos"));
    for (const std::string& problem : result.problems) {
        std::cout << problem << '\n';
    }
    std::cout << std::format("{}: checked {} and {}{}.\n",
                             result.problems.empty() ? "Sound" : counted(std::ssize(result.problems), "problem"),
                             counted(static_cast<int64_t>(result.records), "record"),
                             counted(static_cast<int64_t>(result.photos), "photo"),
                             result.purged > 0 ? std::format("; {} purged on record", result.purged) : "");
    if (!result.lastHash.empty()) {
        std::cout << "Last record: " << result.lastHash << '\n';
    }
    return result.problems.empty();
}

bool restore(const RestoreArguments& arguments) {
    if (arguments.list) {
        for (const fs::path& backup : listBackups(arguments.project)) {
            std::cout << backup.string() << '\n';
        }
        return true;
    }
    const fs::path used = restoreBackup(arguments.project, arguments.backup);
    std::cout << "Restored " << used.string() << ". The database that it replaced is in the backups folder.\n";
    return true;
}

} // namespace chainlook
