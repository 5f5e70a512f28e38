#include "training/studies/job_board.h"

#include "dataset/curation/importer.h"
#include "dataset/curation/splitter.h"
#include "dataset/files/text.h"
#include "model/hub_cache.h"
#include "training/client/worker_client.h"
#include "training/studies/model_shelf.h"

#include <QDateTime>
#include <QThread>

#include <sys/prctl.h>

#include <csignal>
#include <format>

namespace chainlook {
namespace {

using State = JobStatus::State;

/// With fewer photos than this, none can be spared for validation.
constexpr size_t fewestToHoldOut = 12;
/// Validation takes about a fifth of a job's time at most, and never sees fewer photos than this, if there are that
/// many.
constexpr double validationPhotosAMinute = 10;
constexpr size_t fewestValidated = 24;

int numberOf(const JobFolder& job) {
    return QString::fromStdString(job.path().filename()).toInt();
}

QStringList argumentsFor(const JobFolder& job, const std::vector<JobFolder>& after) {
    QStringList arguments{"train", QString::fromStdString(fs::absolute(job.path()))};
    for (const JobFolder& other : after) {
        if (other.path() != job.path()) {
            arguments << "--after" << QString::fromStdString(fs::absolute(other.path()));
        }
    }
    return arguments;
}

Examples evenlyChosen(const Examples& examples, size_t most) {
    Examples chosen;
    const size_t count = std::min(examples.size(), most);
    for (size_t i = 0; i < count; ++i) {
        chosen.push_back(examples[i * examples.size() / count]);
    }
    return chosen;
}

} // namespace

std::vector<std::string> Snapshot::warnings() const {
    std::vector<std::string> all;
    if (!leaks.empty()) {
        all.push_back(std::format("The splits have {}, so scores will flatter the model. One: {}. Mend them in "
                                  "Dataset, or with chainlook split --mend.",
                                  counted(std::ssize(leaks), "leak"), leaks.front()));
    }
    if (validation.empty()) {
        all.emplace_back("There are no validation photos, so the last weights are kept, with the old threshold.");
    }
    return all;
}

Snapshot takeSnapshot(const Project& project, const Progress& progress) {
    std::vector<PhotoRecord> photos = project.photos(Collection::Dataset);
    std::erase_if(photos, [](const PhotoRecord& photo) { return photo.status != Status::Approved; });
    for (PhotoRecord& photo : photos) {
        photo.split = photo.split == Split::None ? Split::Train : photo.split;
    }
    const auto inSplit = [&](Split split) {
        return static_cast<size_t>(std::ranges::count(photos, split, &PhotoRecord::split));
    };
    if (inSplit(Split::Train) == 0) {
        throw std::runtime_error(
            "There are no photos to train on. Approve some in Label, and leave them in train or in no split.");
    }
    Snapshot snapshot{.caption = captionOf(project),
                      .heldOut = inSplit(Split::Val) == 0 && inSplit(Split::Train) >= fewestToHoldOut};
    const std::vector<Relation> relations = findRelatives(photos, project.shelf(), progress);
    for (const Relation& leak : leaksAmong(photos, relations)) {
        snapshot.leaks.push_back(describeLeak(photos[leak.first], photos[leak.second], leak.kind, ", "));
    }
    const std::vector<Split> spare =
        snapshot.heldOut ? assignSplits(photos, relations, {85, 15, 0}, 1) : std::vector<Split>{};
    for (size_t i = 0; i < photos.size(); ++i) {
        const PhotoRecord& photo = photos[i];
        if (photo.split != Split::Test) {
            ((snapshot.heldOut ? spare[i] : photo.split) == Split::Val ? snapshot.validation : snapshot.training)
                .push_back({project.shelf().pathOf(photo.file), photo.file.width, photo.file.height,
                            project.labels(photo.id).chains});
        }
    }
    return snapshot;
}

void writeJob(const JobFolder& job, const Snapshot& snapshot, JobSettings settings, const fs::path& from) {
    settings.from = "start";
    settings.photos = {"training.json"};
    settings.validation = {"validation.json"};
    settings.caption = snapshot.caption;
    settings.bert = model::hubFolder(model::bertName);
    settings.validations =
        std::clamp(static_cast<int>(settings.epochs > 0 ? settings.epochs / 3 : settings.minutes), 3, 12);
    writeFile(job.path() / settings.from, readFile(from, largestModel));
    writeExamples(job.path() / "training.json", snapshot.training);
    const double minutes = settings.epochs > 0 ? 30 : settings.minutes;
    writeExamples(job.path() / "validation.json",
                  evenlyChosen(snapshot.validation,
                               std::max(fewestValidated, static_cast<size_t>(validationPhotosAMinute * minutes))));
    job.setStatus({State::Stopped});
    writeFile(job.settingsFile(),
              nlohmann::json(settings).dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

JobStatus runJob(const JobFolder& job, const std::vector<JobFolder>& after, const std::function<bool()>& tick) {
    QProcess worker;
    if (!job.isClaimed()) {
        job.setStopAsked(false);
        job.setStatus({State::Queued});
        worker.setChildProcessModifier([] { ::prctl(PR_SET_PDEATHSIG, SIGTERM); });
        worker.start(QString::fromStdString(workerProgram()), argumentsFor(job, after));
        if (!worker.waitForStarted()) {
            throw FileError(workerProgram(), "could not be started");
        }
    }
    // A job that was running already is followed in the same way.
    while (worker.state() != QProcess::NotRunning || job.isClaimed()) {
        if (!tick()) {
            job.setStopAsked(true);
        }
        QThread::msleep(100);
        worker.waitForFinished(1);
    }
    tick();
    return job.status();
}

std::vector<JobFolder> JobBoard::jobs() const {
    std::vector<JobFolder> all;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(m_project / "jobs", absent)) {
        if (const JobFolder job(entry.path()); fs::exists(job.settingsFile())) {
            all.push_back(job);
        }
    }
    std::ranges::sort(all, {}, numberOf);
    return all;
}

std::vector<JobFolder> JobBoard::activeJobs() const {
    std::vector<JobFolder> active = jobs();
    std::erase_if(active, [](const JobFolder& job) { return !job.status().isActive(); });
    return active;
}

JobFolder JobBoard::add(const Snapshot& snapshot, JobSettings settings, const fs::path& from) const {
    const std::vector<JobFolder> known = jobs();
    int number = known.empty() ? 1 : numberOf(known.back()) + 1;
    while (!fs::create_directories(m_project / "jobs" / std::to_string(number))) {
        ++number;
    }
    JobFolder job(m_project / "jobs" / std::to_string(number));
    settings.origin = std::format("Job {}: {}, {}", number, counted(std::ssize(snapshot.training), "photo"),
                                  QDateTime::currentDateTime().toString("d MMM yyyy HH:mm").toStdString());
    try {
        writeJob(job, snapshot, std::move(settings), from);
    } catch (...) {
        fs::remove_all(job.path());
        throw;
    }
    return job;
}

void JobBoard::start(const JobFolder& job) const {
    if (job.isClaimed()) {
        return;
    }
    QProcess worker;
    worker.setProgram(QString::fromStdString(workerProgram()));
    worker.setArguments(argumentsFor(job, activeJobs()) << "--background");
    worker.setStandardInputFile(QProcess::nullDevice());
    worker.setStandardOutputFile(QProcess::nullDevice());
    worker.setStandardErrorFile(QProcess::nullDevice());
    job.setStopAsked(false);
    job.setStatus({State::Queued});
    if (!worker.startDetached()) {
        job.setStatus({State::Failed, workerProgram().string() + " could not be started"});
    }
}

fs::path JobBoard::collect(const JobFolder& job) const {
    // The window and the command line may both be at it.
    std::shared_ptr<void> claim = job.claim();
    for (; !claim; claim = job.claim()) {
        QThread::msleep(20);
    }
    const fs::path receipt = job.path() / "collected";
    if (!fs::exists(receipt)) {
        writeFile(receipt, addModel(m_project, job.modelFile()).filename().string());
    }
    for (const fs::path& spent :
         {job.checkpointFile(), job.path() / "start", job.path() / "rehearsal", job.modelFile()}) {
        fs::remove_all(spent);
    }
    return m_project / "models" / fs::path(readFile(receipt)).filename();
}

} // namespace chainlook
