#include "training/client/worker_client.h"

#include <QCoreApplication>
#include <QTimer>

namespace chainlook {

namespace {

std::string causeOfEnd(QProcess& worker) {
    const QByteArray lastWords = worker.readAllStandardError().trimmed().split('\n').last();
    return worker.exitStatus() == QProcess::NormalExit && !lastWords.isEmpty() ? lastWords.toStdString()
                                                                               : "the worker stopped unexpectedly";
}

} // namespace

fs::path workerProgram() {
    return programFolder() / "chainlook-worker";
}

fs::path starterModel() {
    return resourcePath("starter.safetensors");
}

void convertModel(const fs::path& checkpoint, const fs::path& out, bool postProcess) {
    QProcess worker;
    worker.start(QString::fromStdString(workerProgram()),
                 {"convert", postProcess ? "--post-process=1" : "--post-process=0", "--",
                  QString::fromStdString(checkpoint), QString::fromStdString(out)});
    if (!worker.waitForFinished(-1) || worker.exitStatus() != QProcess::NormalExit || worker.exitCode() != 0) {
        throw std::runtime_error(causeOfEnd(worker));
    }
}

WorkerClient::WorkerClient(fs::path model, fs::path program)
    : m_model(std::move(model)), m_program(std::move(program)) {
    connect(&m_process, &QProcess::readyReadStandardOutput, this, &WorkerClient::readReplies);
    connect(&m_process, &QProcess::finished, this, [this] {
        // One that never answered would only die again. The next photo tries it anew.
        if (std::exchange(m_answered, false)) {
            QTimer::singleShot(0, this, &WorkerClient::start);
        }
        failCurrent(causeOfEnd(m_process));
    });
    connect(&m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            failCurrent(m_program.string() + " could not be started");
        }
    });
}

WorkerClient::~WorkerClient() {
    m_process.disconnect();
    m_process.kill();
    m_process.waitForFinished();
}

void WorkerClient::setModel(fs::path model) {
    if (model == m_model) {
        return;
    }
    m_model = std::move(model);
    if (const std::optional<CountRequest> unanswered = std::exchange(m_current, std::nullopt)) {
        m_waiting.push_front(*unanswered);
    }
    const QSignalBlocker quiet(m_process);
    m_process.kill();
    m_process.waitForFinished();
    QTimer::singleShot(0, this, &WorkerClient::sendNext);
}

void WorkerClient::start() {
    if (m_process.state() == QProcess::NotRunning) {
        m_process.start(QString::fromStdString(m_program), {"serve", "--", QString::fromStdString(m_model)});
    }
}

int64_t WorkerClient::count(CountRequest request, Priority priority) {
    request.id = ++m_lastId;
    m_waiting.insert(priority == Priority::Now ? m_waiting.begin() : m_waiting.end(), std::move(request));
    // Later, so that no reply comes before the caller knows the number.
    QTimer::singleShot(0, this, &WorkerClient::sendNext);
    return m_lastId;
}

void WorkerClient::hurry(int64_t id) {
    if (const auto found = std::ranges::find(m_waiting, id, &CountRequest::id); found != m_waiting.end()) {
        std::rotate(m_waiting.begin(), found, found + 1);
    }
}

void WorkerClient::sendNext() {
    if (m_current || m_waiting.empty()) {
        return;
    }
    const std::string line = encode(m_waiting.front());
    m_current = std::move(m_waiting.front());
    m_waiting.pop_front();
    start();
    if (m_process.state() != QProcess::NotRunning) {
        m_process.write(line.data(), std::ssize(line));
        // Sent now, the photo is counted while the last reply is still being dealt with.
        m_process.waitForBytesWritten(0);
    }
}

void WorkerClient::readReplies() {
    while (m_process.canReadLine()) {
        const QByteArray line = m_process.readLine();
        // Libraries print on standard output too, when asked to be verbose.
        if (!line.startsWith('{')) {
            continue;
        }
        m_answered = true;
        m_current.reset();
        sendNext();
        emit replied(decodeReply(line.toStdString()));
    }
}

void WorkerClient::failCurrent(const std::string& cause) {
    QTimer::singleShot(0, this, &WorkerClient::sendNext);
    if (const std::optional<CountRequest> failed = std::exchange(m_current, std::nullopt)) {
        emit replied({.id = failed->id, .error = FileError(failed->photo, "not counted: " + cause).what()});
    }
}

void countAll(const fs::path& model, const std::vector<fs::path>& photos,
              const std::function<void(size_t, const CountReply&)>& onReply) {
    WorkerClient worker(model.empty() ? starterModel() : model);
    std::deque<CountReply> replies;
    QObject::connect(&worker, &WorkerClient::replied, [&](const CountReply& reply) { replies.push_back(reply); });
    for (const fs::path& photo : photos) {
        worker.count({.photo = photo}, WorkerClient::Priority::Later);
    }
    for (size_t index = 0; index < photos.size(); ++index) {
        while (replies.empty()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        onReply(index, replies.front());
        replies.pop_front();
    }
}

} // namespace chainlook
