#pragma once

namespace chainlook {

/// Has OpenCV work on LibTorch's threads. Threads of its own would compete with those, which spin while they wait.
void shareThreadsWithOpenCv();

} // namespace chainlook
