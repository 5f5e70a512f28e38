#pragma once

#include "training/jobs/protocol.h"

#include <QProcess>

#include <deque>

namespace chainlook {

fs::path workerProgram();
fs::path starterModel();

/// Has the worker write a checkpoint as a Chainlook model, and waits for that.
void convertModel(const fs::path& checkpoint, const fs::path& out, bool postProcess);

/// Talks to the resident worker, which it starts when needed and again after a crash. Every request gets one reply.
class WorkerClient : public QObject {
    Q_OBJECT

public:
    enum class Priority : uint8_t { Now, Later };

    explicit WorkerClient(fs::path model, fs::path program = workerProgram());
    ~WorkerClient() override;

    [[nodiscard]] const fs::path& model() const { return m_model; }
    /// Requests that have no reply yet go to the new model.
    void setModel(fs::path model);
    /// Loads the model ahead of the first photo.
    void start();
    /// Returns the request's number, which its reply carries.
    int64_t count(CountRequest request, Priority priority);
    /// Moves a waiting request to the front.
    void hurry(int64_t id);
    [[nodiscard]] qint64 processId() const { return m_process.processId(); }

signals:
    void replied(const chainlook::CountReply& reply);

private:
    void sendNext();
    void readReplies();
    void failCurrent(const std::string& cause);

    fs::path m_model;
    fs::path m_program;
    QProcess m_process;
    std::deque<CountRequest> m_waiting;
    std::optional<CountRequest> m_current;
    int64_t m_lastId = 0;
    bool m_answered = false;
};

/// Counts the photos in turn, with the starter model unless `model` names another, and calls `onReply` with the index
/// of each. What that throws ends the counting. It needs an application object, and runs an event loop.
void countAll(const fs::path& model, const std::vector<fs::path>& photos,
              const std::function<void(size_t, const CountReply&)>& onReply);

} // namespace chainlook
