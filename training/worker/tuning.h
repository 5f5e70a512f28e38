#pragma once

#include "dataset/files/files.h"

#include <malloc.h>
#include <opencv2/core/utility.hpp>
#include <opencv2/core/utils/logger.hpp>

namespace chainlook {

inline void tuneProcess() {
    // Feature maps are freed and wanted again at once. Handing them back to the system would cost a page fault each
    // time.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, 512 * megabyte);
    // OpenCV's threads would compete with LibTorch's and the renderer's.
    cv::setNumThreads(0);
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
}

} // namespace chainlook
