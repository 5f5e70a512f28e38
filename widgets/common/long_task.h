#pragma once

#include "dataset/curation/progress.h"
#include "widgets/common/background.h"

#include <QProgressBar>
#include <QProgressDialog>
#include <QTimer>

#include <atomic>

namespace chainlook {

/// Runs `work(progress)` in the background behind a dialog with a Cancel button, and hands its result to `use`.
/// Work that ends by throwing `Cancelled` ends quietly.
template <typename Work, typename Use>
void runLongTask(QWidget* owner, const QString& title, Work work, Use use) {
    struct Shared {
        std::atomic<int> permille = 0;
        std::atomic<bool> stop = false;
    };
    const auto shared = std::make_shared<Shared>();
    auto* dialog = new QProgressDialog(title, "Cancel", 0, 1001, owner);
    dialog->setWindowTitle("Chainlook");
    dialog->setMinimumDuration(300);
    dialog->setMinimumWidth(380);
    dialog->setWindowModality(Qt::WindowModal);
    auto* bar = new QProgressBar;
    bar->setRange(0, 1000);
    dialog->setBar(bar);
    dialog->setValue(0);
    // Once the dialog shows, its own setValue would run the event loop.
    auto* ticker = new QTimer(dialog);
    QObject::connect(ticker, &QTimer::timeout, bar, [=] { bar->setValue(shared->permille); });
    ticker->start(100);
    QObject::connect(dialog, &QProgressDialog::canceled, [shared] { shared->stop = true; });
    QObject::connect(dialog, &QObject::destroyed, [shared] { shared->stop = true; });

    using Value = std::invoke_result_t<Work, Progress>;
    startInBackground([shared, work = std::move(work)] {
        return work([&](size_t done, size_t total) {
            shared->permille = static_cast<int>(1000 * done / total);
            return !shared->stop;
        });
    }).then(owner, [=, use = std::move(use)](const Outcome<Value>& outcome) {
        dialog->reset();
        dialog->deleteLater();
        if (outcome.value) {
            attempt(owner, [&] { use(*outcome.value); });
        } else if (!shared->stop) {
            showError(owner, outcome.error);
        }
    });
}

} // namespace chainlook
