#include "training/jobs/job_folder.h"

#include "dataset/files/parse_json.h"
#include "dataset/geometry/mark_json.h"

#include <fcntl.h>

#include <cstdio>
#include <fstream>

namespace chainlook {

NLOHMANN_JSON_SERIALIZE_ENUM(JobStatus::State, {{JobStatus::State::Interrupted, "interrupted"},
                                                {JobStatus::State::Queued, "queued"},
                                                {JobStatus::State::Running, "running"},
                                                {JobStatus::State::Stopped, "stopped"},
                                                {JobStatus::State::Failed, "failed"},
                                                {JobStatus::State::Finished, "finished"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(StepReport, step, done, seconds, loading, losses)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ValidationReport, step, done, threshold, mae, exact, f1)

namespace {

constexpr size_t statusBytes = 4096;
/// How long a process may take from being started to claiming its job.
constexpr std::chrono::seconds startingTime{10};

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

File openFile(const fs::path& path, const char* mode) {
    return {std::fopen(path.c_str(), mode), std::fclose};
}

void put(const fs::path& path, const char* mode, const std::string& text) {
    const File file = openFile(path, mode);
    if (!file || std::fputs(text.c_str(), file.get()) < 0 || std::fflush(file.get()) != 0) {
        throw FileError(path, std::generic_category().message(errno));
    }
}

} // namespace

std::string_view nameOf(JobStatus::State state) {
    return std::to_array<std::string_view>({"Queued", "Running", "Stopped", "Interrupted", "Failed", "Finished"})
        .at(static_cast<size_t>(state));
}

std::optional<double> JobProgress::secondsLeft(const JobSettings& settings) const {
    if (settings.epochs == 0 && settings.minutes > 0) {
        return std::max(0.0, 60 * settings.minutes - (steps.empty() ? 0 : steps.back().seconds));
    }
    return done() > 0 ? std::optional(steps.back().seconds * (1 - done()) / done()) : std::nullopt;
}

JobSettings JobFolder::settings() const {
    const std::string text = readFile(settingsFile());
    try {
        JobSettings settings = parseJson(text);
        if (settings.from.empty() == settings.seedFile.empty()) {
            throw std::invalid_argument("give one of from and seedFile");
        }
        return settings;
    } catch (const std::exception& error) {
        throw FileError(settingsFile(), error.what());
    }
}

JobStatus JobFolder::status() const {
    // Asked first: a process writes its last status before it lets go.
    const bool claimed = isClaimed();
    std::ifstream file(statusFile());
    const Json json = Json::parse(file, nullptr, /*allow_exceptions=*/false);
    JobStatus status =
        json.is_object() ? JobStatus{json.at("state"), json.at("message")} : JobStatus{JobStatus::State::Running};
    const bool starting = status.state == JobStatus::State::Queued &&
                          fs::file_time_type::clock::now() - fs::last_write_time(statusFile()) < startingTime;
    if (status.isActive() && !claimed && !starting && !isClaimed()) {
        return {JobStatus::State::Interrupted,
                "The job was cut off, by a kill, a power cut or a lack of memory. It can resume from its last "
                "checkpoint. If this happens again, close other programs or lower the batch."};
    }
    return status;
}

void JobFolder::setStatus(const JobStatus& status) const {
    std::string text = jsonLine({{"state", status.state}, {"message", status.message.substr(0, statusBytes / 8)}});
    text.resize(statusBytes, ' ');
    put(statusFile(), fs::exists(statusFile()) ? "r+e" : "we", text);
}

std::shared_ptr<void> JobFolder::claim() const {
    File file = openFile(statusFile(), "ae");
    if (!file) {
        throw FileError(statusFile(), std::generic_category().message(errno));
    }
    struct flock lock{.l_type = F_WRLCK};
    return ::fcntl(::fileno(file.get()), F_OFD_SETLK, &lock) == 0 ? std::shared_ptr<void>(std::move(file)) : nullptr;
}

bool JobFolder::isClaimed() const {
    const File file = openFile(statusFile(), "re");
    struct flock lock{.l_type = F_RDLCK};
    return file && ::fcntl(::fileno(file.get()), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

void JobFolder::setStopAsked(bool asked) const {
    if (asked) {
        put(m_folder / "stop", "we", "");
    } else {
        fs::remove(m_folder / "stop");
    }
}

void JobFolder::report(const StepReport& report) const {
    put(logFile(), "ae", jsonLine(report));
}

void JobFolder::report(const ValidationReport& report) const {
    put(logFile(), "ae", jsonLine(report));
}

JobProgress JobFolder::progress() const {
    JobProgress progress;
    std::ifstream log(logFile());
    for (std::string line; std::getline(log, line);) {
        // A crash may have torn a line.
        const Json json = Json::parse(line, nullptr, /*allow_exceptions=*/false);
        if (!json.is_object()) {
            continue;
        }
        const auto undone = [step = json.value("step", int64_t{0})](const auto& report) { return report.step >= step; };
        std::erase_if(progress.validations, undone);
        if (json.contains("losses")) {
            while (!progress.steps.empty() && undone(progress.steps.back())) {
                progress.steps.pop_back();
            }
            progress.steps.push_back(json);
        } else {
            progress.validations.push_back(json);
        }
    }
    return progress;
}

} // namespace chainlook
