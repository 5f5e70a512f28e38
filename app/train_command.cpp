#include "app/commands.h"
#include "app/qt_arguments.h"
#include "app/terminal.h"
#include "training/client/worker_client.h"
#include "training/studies/model_shelf.h"

#include <format>
#include <iostream>

namespace chainlook {
namespace {

JobFolder jobToResume(const JobBoard& board, const fs::path& project) {
    const std::vector<JobFolder> jobs = board.jobs();
    // One that finished with nobody watching still has its model.
    const auto found = std::ranges::find_if(jobs.rbegin(), jobs.rend(), [](const JobFolder& job) {
        return job.status().state != JobStatus::State::Finished || fs::exists(job.modelFile());
    });
    if (found == jobs.rend()) {
        throw FileError(project, "there is no unfinished job to resume");
    }
    return *found;
}

/// Found now, a bad path costs no training time.
void checkWritable(const fs::path& out) {
    if (fs::is_directory(out)) {
        throw FileError(out, "this is a folder; --out names the model's file");
    }
    const fs::path trial = out.parent_path() / std::format(".trial-{}", QCoreApplication::applicationPid());
    writeFile(trial, "", false);
    fs::remove(trial);
}

std::string statusLine(const JobFolder& job, const JobSettings& settings, const JobProgress& progress) {
    if (progress.steps.empty()) {
        return job.status().state == JobStatus::State::Queued ? "waiting" : "preparing";
    }
    const auto left = static_cast<int>(progress.secondsLeft(settings).value_or(0));
    std::string line =
        std::format("{}:{:02} left, loss {:.2f}", left / 60, left % 60, progress.steps.back().losses.at("total"));
    return progress.validations.empty()
               ? line
               : line + std::format(", validation MAE {:.2f}", progress.validations.back().mae);
}

} // namespace

Snapshot snapshotWithWarnings(const Project& project) {
    Snapshot snapshot = takeSnapshot(project, terminalProgress("Looking for copies"));
    for (const std::string& warning : snapshot.warnings()) {
        std::cerr << "Warning: " << warning << '\n';
    }
    return snapshot;
}

bool trainModel(const TrainArguments& arguments) {
    const Project project = Project::open(arguments.project);
    if (!arguments.prepare) {
        checkWritable(arguments.out);
    }
    QtArguments qt;
    const auto application = qt.application(/*paints=*/false);
    const JobBoard board(project.folder());
    const fs::path from = arguments.resume ? fs::path() : arguments.choices.start();
    const JobFolder job = arguments.resume ? jobToResume(board, arguments.project)
                                           : board.add(snapshotWithWarnings(project),
                                                       arguments.choices.settings(from, {{"minutes", 5}}), from);
    if (arguments.prepare) {
        std::cout << job.path().string() << '\n';
        return true;
    }
    const JobSettings settings = job.settings();
    JobStatus status = job.status();
    if (status.state != JobStatus::State::Finished) {
        ProgressBar bar;
        status = runJob(job, board.activeJobs(), [&] {
            const JobProgress progress = job.progress();
            return bar.show(progress.done(), statusLine(job, settings, progress));
        });
    }
    if (status.state != JobStatus::State::Finished) {
        throw std::runtime_error(status.message.empty() ? "Stopped. Go on with --resume." : status.message);
    }
    const fs::path model = board.collect(job);
    writeFile(arguments.out, readFile(model, largestModel));
    const nlohmann::json record = nlohmann::json::parse(model::readDescription(model).training);
    std::cout << std::format("Wrote {} after {} steps", arguments.out.string(),
                             job.progress().steps.empty() ? 0 : job.progress().steps.back().step);
    if (record.contains("scores")) {
        std::cout << std::format("; validation MAE {:.2f}, from {:.2f}", record["scores"]["mae"].get<double>(),
                                 job.progress().validations.front().mae);
    }
    std::cout << ".\n";
    return true;
}

} // namespace chainlook
