#include "widgets/dataset/transfers.h"

#include "dataset/curation/exporter.h"
#include "dataset/formats/read_source.h"
#include "widgets/common/convert.h"
#include "widgets/common/long_task.h"
#include "widgets/dataset/dialogs.h"

#include <QFileDialog>

namespace chainlook {

void Transfers::importPaths(const std::vector<fs::path>& paths) {
    const auto read = [paths](const Progress& progress) {
        auto all = std::make_shared<Source>();
        for (size_t i = 0; i < paths.size(); ++i) {
            try {
                Source source = readSource(paths[i]);
                std::ranges::move(source.photos, std::back_inserter(all->photos));
                std::ranges::move(source.problems, std::back_inserter(all->problems));
                all->notes.merge(source.notes);
            } catch (const std::runtime_error& error) {
                all->problems.emplace_back(error.what());
            }
            if (!progress(i, paths.size())) {
                throw Cancelled();
            }
        }
        return all;
    };
    runLongTask(m_owner, "Reading labels…", read, [this](const std::shared_ptr<Source>& source) {
        std::optional<std::string> kind = chooseKind(*source, "", captionOf(m_bench.project()));
        if (!kind) {
            kind = askForKind(m_owner, kindsIn(*source));
        }
        if (kind) {
            importRead(source, {*kind});
        }
    });
}

void Transfers::importRead(const std::shared_ptr<const Source>& source, const ImportOptions& options) {
    const auto import = [source, options, folder = m_bench.project().folder()](const Progress& progress) {
        Project project = Project::open(folder);
        return importSource(project, *source, options, progress);
    };
    runLongTask(m_owner, "Importing photos…", import, [=, this](const ImportReport& report) {
        emit m_bench.photosChanged();
        emit finished(toQt(report.summary()) + (report.added > report.labelled ? " Mark them in Label (Ctrl+2)." : ""));
        std::vector<std::string> details = report.problems;
        details.insert(details.end(), report.notes.begin(), report.notes.end());
        if (details.empty() && report.kept == 0) {
            return;
        }
        showReport(m_owner, report.summary(), details,
                   report.kept > 0 ? "Take the source's labels for " + toQt(counted(report.kept, "photo")) : "",
                   [=, this] { importRead(source, {options.kind, true}); });
    });
}

void Transfers::chooseAndImport(bool folder) {
    std::vector<fs::path> paths;
    for (const QString& name : folder ? QStringList{QFileDialog::getExistingDirectory(m_owner, "Import a folder")}
                                      : QFileDialog::getOpenFileNames(m_owner, "Import photos or a label file")) {
        if (!name.isEmpty()) {
            paths.push_back(toPath(name));
        }
    }
    if (!paths.empty()) {
        importPaths(paths);
    }
}

void Transfers::chooseAndExport() {
    const auto choice = askForExport(m_owner);
    if (!choice) {
        return;
    }
    const auto write = [format = choice->first, target = choice->second,
                        folder = m_bench.project().folder()](const Progress& progress) {
        return exportDataset(Project::open(folder), target, *format, progress);
    };
    runLongTask(m_owner, "Exporting…", write, [this](const ExportReport& report) {
        emit finished(toQt(report.summary()));
        if (!report.problems.empty() || report.unapproved > 0) {
            showReport(m_owner, report.summary(), report.problems);
        }
    });
}

} // namespace chainlook
