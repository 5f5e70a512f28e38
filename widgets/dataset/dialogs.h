#pragma once

#include "dataset/curation/splitter.h"
#include "dataset/formats/writers.h"

#include <QWidget>

/// The Dataset workspace's questions and reports. Each question gives nothing if it is cancelled.
namespace chainlook {

std::optional<std::string> askForKind(QWidget* parent, const std::vector<std::string>& kinds);
std::optional<std::pair<Ratios, uint64_t>> askForRatios(QWidget* parent);
std::optional<std::pair<const Format*, fs::path>> askForExport(QWidget* parent);

/// Shows a summary above its details, without blocking. With an `offer`, a button of that name calls `accept`.
void showReport(QWidget* parent, const std::string& summary, const std::vector<std::string>& details,
                const QString& offer = {}, const std::function<void()>& accept = {});

} // namespace chainlook
