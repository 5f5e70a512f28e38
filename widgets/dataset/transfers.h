#pragma once

#include "dataset/curation/importer.h"
#include "widgets/common/workbench.h"

#include <QWidget>

namespace chainlook {

/// Imports and exports from the window: it asks what must be asked, works in the background, and reports.
class Transfers : public QObject {
    Q_OBJECT

public:
    Transfers(Workbench& bench, QWidget* owner) : m_bench(bench), m_owner(owner) {}

    void importPaths(const std::vector<fs::path>& paths);
    void chooseAndImport(bool folder);
    void chooseAndExport();

signals:
    void finished(const QString& summary);

private:
    void importRead(const std::shared_ptr<const Source>& source, const ImportOptions& options);

    Workbench& m_bench;
    QWidget* m_owner;
};

} // namespace chainlook
