#pragma once

#include "dataset/store/project.h"
#include "training/client/worker_client.h"
#include "training/studies/model_shelf.h"

#include <map>

namespace chainlook {

/// What the workspaces share: the open project, the worker that proposes marks for it, and news of changes.
class Workbench : public QObject {
    Q_OBJECT

public:
    /// `starter` counts until the project has chosen another model.
    Workbench(Project project, fs::path starter);

    Project& project() { return m_project; }
    WorkerClient& worker() { return m_worker; }

    [[nodiscard]] std::vector<ModelEntry> models() const { return listModels(m_project, m_starter); }
    /// The file of the model in use.
    [[nodiscard]] const fs::path& model() const { return m_worker.model(); }
    [[nodiscard]] std::string modelName() const;
    void useModel(const ModelEntry& model);

    /// The name that edits are recorded under.
    static QString annotator();
    static void setAnnotator(const QString& name);

    /// Where the user was, for the next time. That is no work, so a failure to store it is not reported.
    void remember(std::string_view key, int64_t value);
    [[nodiscard]] int64_t recall(std::string_view key) const;
    /// In the background. It also happens by itself every few minutes.
    void backUpSoon();

    void saveLabels(PhotoId id, const Labels& labels, const QString& action);
    /// Has the model count the photo, unless it is at that already. The result is stored, and `photoChanged` follows.
    void propose(const PhotoRecord& photo, WorkerClient::Priority priority);
    [[nodiscard]] bool isProposing(PhotoId id) const { return m_requests.contains(id); }

signals:
    void photoChanged(chainlook::PhotoId id);
    /// Photos came or went, or many changed.
    void photosChanged();
    void modelChanged();
    /// In upkeep that nobody asked for.
    void failed(const QString& message);
    void proposalFailed(chainlook::PhotoId id, const QString& message);

private:
    void store(const CountReply& reply);

    Project m_project;
    fs::path m_starter;
    WorkerClient m_worker;
    std::map<PhotoId, int64_t> m_requests;
};

} // namespace chainlook
