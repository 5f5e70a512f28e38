#pragma once

#include "dataset/files/files.h"

#include <QUrl>

#include <functional>

namespace chainlook {

/// Hears the file's name, and how many of how many bytes are there. Returns false to stop.
using DownloadProgress = std::function<bool(const std::string& file, int64_t done, int64_t total)>;

/// Downloads a model's weights and vocabulary from the Hugging Face hub at `endpoint` into `folder`. Files that are
/// there are kept, and one that broke off is continued. It is the product's only use of the network, and needs an
/// application object.
void downloadModel(const QUrl& endpoint, const std::string& name, const fs::path& folder,
                   const DownloadProgress& progress);

} // namespace chainlook
