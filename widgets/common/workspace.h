#pragma once

#include "dataset/files/files.h"

#include <QWidget>

namespace chainlook {

/// One page of the window.
class Workspace : public QWidget {
    Q_OBJECT

public:
    /// Takes photos or folders that were dropped on it or named on the command line.
    virtual void take(const std::vector<fs::path>& paths) = 0;

signals:
    /// A line for the status bar.
    void said(const QString& text);
};

} // namespace chainlook
