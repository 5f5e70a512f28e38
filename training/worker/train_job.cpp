#include "training/worker/train_job.h"

#include "training/engine/training_job.h"
#include "training/worker/render_job.h"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

namespace chainlook {
namespace {

using State = JobStatus::State;

volatile std::sig_atomic_t signalled = 0;

void stepBack(bool background) {
    ::setpriority(PRIO_PROCESS, 0, 19);
    // Linux shares the processor out among sessions first, and only then looks at a process's own priority.
    if (background && ::setsid() > 0) {
        std::ofstream("/proc/self/autogroup") << 19;
    }
    // When memory runs out, this is the process to end.
    std::ofstream("/proc/self/oom_score_adj") << 1000;
}

std::string adviceOn(const std::exception& error) {
    const std::string text = error.what();
    const auto mentions = [&](const char* words) { return lowerCase(text).find(words) != std::string::npos; };
    if (mentions("bad_alloc") || mentions("out of memory") || mentions("allocate memory") ||
        mentions("insufficient memory")) {
        return "The job ran out of memory. Close other programs and resume it, or train again with a smaller batch.";
    }
    if (mentions("no space left") || mentions("quota exceeded") || mentions("file too large")) {
        return "The disk is full. Free some space and resume the job, which goes on from its last checkpoint.";
    }
    // LibTorch appends a stack trace.
    return text.substr(0, text.find('\n'));
}

} // namespace

void trainJob(const TrainOptions& options, const Team& team) {
    const JobFolder job(options.job);
    const std::shared_ptr<void> claim = team.leads() ? job.claim() : nullptr;
    if (team.leads() && !claim) {
        throw FileError(job.path(), "this job is running already");
    }
    stepBack(options.background);
    for (const int signal : {SIGINT, SIGTERM}) {
        std::ignore = std::signal(signal, [](int) { signalled = 1; });
    }
    const JobHost host{.shouldStop = [&] { return signalled != 0 || job.stopAsked(); },
                       .renderCrops =
                           [](const fs::path& folder, int count, uint64_t seed) {
                               renderFolder({.folder = folder, .count = count, .seed = seed, .crops = true});
                           },
                       .team = team};
    const auto setStatus = [&](const JobStatus& status) {
        if (team.leads()) {
            job.setStatus(status);
        }
    };
    try {
        setStatus({State::Queued});
        while (!host.shouldStop() && std::ranges::any_of(options.after, [](const fs::path& other) {
            return JobFolder(other).status().isActive();
        })) {
            std::this_thread::sleep_for(std::chrono::milliseconds(200));
        }
        setStatus({State::Running});
        const bool finished = team.total(host.shouldStop() ? 1 : 0) == 0 && runTrainingJob(job, host);
        job.setStopAsked(false);
        setStatus({finished ? State::Finished : State::Stopped});
    } catch (const std::exception& error) {
        setStatus({State::Failed, adviceOn(error)});
        throw std::runtime_error(adviceOn(error));
    }
}

} // namespace chainlook
