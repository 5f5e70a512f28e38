#include "training/engine/shared_threads.h"

#include "model/torch.h"

#include <opencv2/core/parallel/parallel_backend.hpp>
#include <opencv2/core/utility.hpp>

namespace chainlook {

namespace {

class TorchThreads : public cv::parallel::ParallelForAPI {
public:
    void parallel_for(int tasks, FN_parallel_for_body_cb_t body, void* data) override {
        at::parallel_for(0, tasks, 1,
                         [&](int64_t from, int64_t to) { body(static_cast<int>(from), static_cast<int>(to), data); });
    }
    [[nodiscard]] int getThreadNum() const override { return at::get_thread_num(); }
    [[nodiscard]] int getNumThreads() const override { return at::get_num_threads(); }
    int setNumThreads(int /*count*/) override { return getNumThreads(); }
    [[nodiscard]] const char* getName() const override { return "LibTorch"; }
};

} // namespace

void shareThreadsWithOpenCv() {
    cv::parallel::setParallelForBackend(std::make_shared<TorchThreads>(), false);
    cv::setNumThreads(at::get_num_threads());
}

} // namespace chainlook
