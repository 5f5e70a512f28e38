#include "tests/support/support.h"
#include "training/client/worker_client.h"

#include <csignal>

using namespace chainlook;

namespace {

class Listener {
public:
    explicit Listener(WorkerClient& worker) {
        QObject::connect(&worker, &WorkerClient::replied,
                         [this](const CountReply& reply) { replies.push_back(reply); });
    }

    [[nodiscard]] bool waitFor(size_t count) const {
        return QTest::qWaitFor([&] { return replies.size() == count; }, 60'000);
    }

    std::vector<CountReply> replies;
};

CountRequest sample() {
    return {.photo = resourcePath("sample_tray.jpg")};
}

} // namespace

class ClientTest : public QObject {
    Q_OBJECT

private slots:
    void answersUrgentRequestsFirst() {
        WorkerClient worker(starterModel());
        const Listener listener(worker);
        const int64_t later = worker.count({.photo = "no such \xFF.jpg"}, WorkerClient::Priority::Later);
        const int64_t now = worker.count(sample(), WorkerClient::Priority::Now);
        QVERIFY(listener.waitFor(2));
        QCOMPARE(listener.replies[0].id, now);
        QVERIFY(countMarks(listener.replies[0].proposal.chains) > 0);
        QCOMPARE(listener.replies[1].id, later);
        VERIFY_HOLDS(listener.replies[1].error, "No such file");
    }

    void startsAgainAfterACrash() {
        WorkerClient worker(starterModel());
        const Listener listener(worker);
        worker.count(sample(), WorkerClient::Priority::Later);
        worker.count(sample(), WorkerClient::Priority::Later);
        QVERIFY(QTest::qWaitFor([&] { return worker.processId() > 0; }));
        ::kill(static_cast<pid_t>(worker.processId()), SIGKILL);
        QVERIFY(listener.waitFor(2));
        VERIFY_HOLDS(listener.replies[0].error, "sample_tray.jpg: not counted: the worker stopped");
        QCOMPARE(listener.replies[1].error, "");
    }

    void saysWhenTheWorkerIsMissing() {
        WorkerClient worker(starterModel(), "/no/such/worker");
        const Listener listener(worker);
        worker.count(sample(), WorkerClient::Priority::Now);
        QVERIFY(listener.waitFor(1));
        VERIFY_HOLDS(listener.replies[0].error, "/no/such/worker could not be started");
    }
};

QTEST_GUILESS_MAIN(ClientTest)
#include "client_test.moc"
