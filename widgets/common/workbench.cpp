#include "widgets/common/workbench.h"

#include "dataset/store/backups.h"
#include "widgets/common/background.h"
#include "widgets/common/convert.h"

#include <QSettings>
#include <QTimer>

namespace chainlook {

Workbench::Workbench(Project project, fs::path starter)
    : m_project(std::move(project)), m_starter(std::move(starter)), m_worker(activeModel(m_project, m_starter)) {
    // A subcommand may work on the project meanwhile.
    auto* news = new QTimer(this);
    connect(news, &QTimer::timeout, this,
            [this, news, known = m_project.database().integer("PRAGMA data_version")]() mutable {
                try {
                    if (const int64_t now = m_project.database().integer("PRAGMA data_version");
                        std::exchange(known, now) != now) {
                        emit photosChanged();
                    }
                } catch (const FileError& error) {
                    news->stop();
                    emit failed(toQt(error.what()));
                }
            });
    news->start(std::chrono::seconds(1));
    auto* backups = new QTimer(this);
    connect(backups, &QTimer::timeout, this, [this, backups] {
        backups->setInterval(std::chrono::minutes(5));
        backUpSoon();
    });
    backups->start(std::chrono::seconds(3));
    connect(&m_worker, &WorkerClient::replied, this, &Workbench::store);
    m_worker.start();
}

std::string Workbench::modelName() const {
    for (const ModelEntry& entry : models()) {
        if (entry.file == model()) {
            return entry.name();
        }
    }
    return "a model that is missing";
}

void Workbench::useModel(const ModelEntry& model) {
    activateModel(m_project, model.id);
    m_worker.setModel(model.file);
    m_worker.start();
    emit modelChanged();
}

QString Workbench::annotator() {
    return QSettings().value("annotator", qEnvironmentVariable("USER", "unnamed")).toString();
}

void Workbench::setAnnotator(const QString& name) {
    QSettings().setValue("annotator", name);
}

void Workbench::remember(std::string_view key, int64_t value) {
    try {
        if (recall(key) != value) {
            m_project.setSetting(key, std::to_string(value));
        }
    } catch (const FileError&) { // NOLINT(bugprone-empty-catch)
    }
}

int64_t Workbench::recall(std::string_view key) const {
    return toQt(m_project.setting(key)).toLongLong();
}

void Workbench::backUpSoon() {
    startInBackground([folder = m_project.folder()] {
        backUp(Project::open(folder).database());
        return true;
    }).then(this, [this](const Outcome<bool>& outcome) {
        if (!outcome.value) {
            emit failed("No backup could be made. " + outcome.error);
        }
    });
}

void Workbench::saveLabels(PhotoId id, const Labels& labels, const QString& action) {
    m_project.saveLabels(id, labels, annotator().toStdString(), action.toStdString());
}

void Workbench::propose(const PhotoRecord& photo, WorkerClient::Priority priority) {
    if (!isProposing(photo.id)) {
        m_requests[photo.id] = m_worker.count({.photo = m_project.shelf().pathOf(photo.file)}, priority);
    } else if (priority == WorkerClient::Priority::Now) {
        m_worker.hurry(m_requests[photo.id]);
    }
}

void Workbench::store(const CountReply& reply) {
    const auto request = std::ranges::find_if(m_requests, [&](const auto& entry) { return entry.second == reply.id; });
    if (request == m_requests.end()) {
        return;
    }
    const PhotoId id = request->first;
    m_requests.erase(request);
    try {
        if (!reply.error.empty()) {
            throw std::runtime_error(reply.error);
        }
        m_project.saveProposal(id, reply.proposal, reply.model, reply.threshold);
        emit photoChanged(id);
    } catch (const std::exception& error) {
        emit proposalFailed(id, toQt(error.what()));
    }
}

} // namespace chainlook
