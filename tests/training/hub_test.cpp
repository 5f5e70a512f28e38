#include "tests/support/support.h"
#include "training/client/hub_download.h"

#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

using namespace chainlook;

namespace {

/// A hub on the loopback address that has only weights, and can break off halfway.
class Hub : public QTcpServer {
public:
    Hub() {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, [this] {
            QTcpSocket* socket = nextPendingConnection();
            connect(socket, &QTcpSocket::readyRead, [this, socket] { answer(*socket); });
        });
    }

    [[nodiscard]] QUrl url() const { return QString("http://127.0.0.1:%1").arg(serverPort()); }

    QByteArray weights = QByteArray(3000, 'a') + QByteArray(3000, 'b');
    QByteArray tag = "\"one\"";
    bool breaksOff = true;
    qsizetype lastStart = 0;

private:
    void answer(QTcpSocket& socket) {
        const QByteArray request = socket.readAll().toLower();
        if (request.startsWith("get /some/model/resolve/main/model.safetensors ")) {
            const qsizetype range = request.indexOf("bytes=") + 6;
            lastStart = request.contains("if-range: " + tag)
                            ? request.mid(range, request.indexOf('-', range) - range).toInt()
                            : 0;
            const QByteArray body = weights.mid(lastStart);
            socket.write(QByteArray("HTTP/1.1 ") + (lastStart > 0 ? "206" : "200") +
                         " OK\r\nConnection: close\r\nETag: " + tag + "\r\nContent-Length: " +
                         QByteArray::number(body.size()) + "\r\n\r\n" + (breaksOff ? body.left(2000) : body));
        } else {
            socket.write("HTTP/1.1 404 Not Found\r\nConnection: close\r\nContent-Length: 0\r\n\r\n");
        }
        QTimer::singleShot(100, &socket, &QTcpSocket::disconnectFromHost);
    }
};

} // namespace

class HubTest : public QObject {
    Q_OBJECT
private slots:
    void goesOnWhereItBrokeOffUnlessTheFileChanged() {
        for (const bool changes : {false, true}) {
            const test::Scratch scratch;
            Hub hub;
            int64_t shown = 0;
            const auto download = [&] {
                downloadModel(hub.url(), "some/model", scratch / "m", [&](const std::string&, int64_t done, int64_t) {
                    shown = done;
                    return true;
                });
            };
            VERIFY_HOLDS(test::errorOf(download), "Run the same command again");
            QVERIFY(!fs::exists(scratch / "m/model.safetensors"));
            hub.breaksOff = false;
            if (changes) {
                hub.tag = "\"two\"";
                hub.weights.replace('a', 'c');
            }
            download();
            QCOMPARE(hub.lastStart, changes ? 0 : 1999);
            QCOMPARE(shown, 6000);
            QCOMPARE(readFile(scratch / "m/model.safetensors"), hub.weights.toStdString());
        }
    }

    void namesAModelThatIsNotThere() {
        const test::Scratch scratch;
        const Hub hub;
        VERIFY_HOLDS(
            test::errorOf([&] { downloadModel(hub.url(), "no/model", scratch / "m", [](auto&&...) { return true; }); }),
            "no model named no/model");
    }
};

QTEST_GUILESS_MAIN(HubTest)
#include "hub_test.moc"
