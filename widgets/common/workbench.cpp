#include "widgets/common/workbench.h"

#include "widgets/common/convert.h"

#include <QSettings>

namespace chainlook {

Workbench::Workbench(Project project, fs::path starter)
    : m_project(std::move(project)), m_starter(std::move(starter)), m_worker(activeModel(m_project, m_starter)) {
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
