#pragma once

#include "widgets/common/actions.h"

#include <QtConcurrentRun>
#include <sys/resource.h>

namespace chainlook {

/// What background work came to: its value, or else what it threw.
template <typename Value>
struct Outcome {
    std::optional<Value> value;
    QString error;
};

/// Runs `work` on a thread of `pool`. It must own all that it uses.
template <typename Work>
auto startInBackground(Work work, QThreadPool* pool = QThreadPool::globalInstance()) {
    return QtConcurrent::run(pool, [work = std::move(work)]() -> Outcome<std::invoke_result_t<Work>> {
        // On Linux this lowers the one thread, so that the window never waits for a core.
        ::setpriority(PRIO_PROCESS, 0, 8);
        try {
            return {work()};
        } catch (const std::exception& error) {
            return {std::nullopt, QString::fromUtf8(error.what())};
        }
    });
}

/// Hands the result of `work` to `use` on the window's thread, unless `owner` is gone by then. Errors of either go to
/// the banner.
template <typename Work, typename Use>
void inBackground(QWidget* owner, Work work, Use use, QThreadPool* pool = QThreadPool::globalInstance()) {
    startInBackground(std::move(work), pool)
        .then(owner, [owner, use = std::move(use)](const Outcome<std::invoke_result_t<Work>>& outcome) {
            if (outcome.value) {
                attempt(owner, [&] { use(*outcome.value); });
            } else {
                showError(owner, outcome.error);
            }
        });
}

} // namespace chainlook
