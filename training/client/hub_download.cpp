#include "training/client/hub_download.h"

#include <QEventLoop>
#include <QFile>
#include <QNetworkAccessManager>
#include <QNetworkProxyFactory>
#include <QNetworkReply>
#include <QTimer>

#include <format>

namespace chainlook {

namespace {

constexpr int silenceMilliseconds = 300'000;

/// Returns false if the hub has no such file.
bool download(QNetworkAccessManager& network, const QUrl& url, const fs::path& target,
              const DownloadProgress& progress) {
    const fs::path tagFile = target.string() + ".tag";
    QFile part(fs::path(target.string() + ".part"));
    if (!part.open(QIODevice::ReadWrite | QIODevice::Append)) {
        throw FileError(part.filesystemFileName(), part.errorString().toStdString());
    }
    QNetworkRequest request(url);
    request.setTransferTimeout(silenceMilliseconds);
    request.setRawHeader("Accept-Encoding", "identity");
    if (part.size() > 0 && fs::exists(tagFile)) {
        // If the file has changed meanwhile, the server sends it whole. One byte is asked for again, in case all are
        // here.
        part.resize(part.size() - 1);
        request.setRawHeader("Range", "bytes=" + QByteArray::number(part.size()) + '-');
        request.setRawHeader("If-Range", QByteArray::fromStdString(readFile(tagFile)));
    }
    const std::unique_ptr<QNetworkReply> reply(network.get(request));
    const auto status = [&] { return reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt(); };

    QEventLoop loop;
    QTimer ticker;
    QObject::connect(reply.get(), &QNetworkReply::readyRead, &loop, &QEventLoop::quit);
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    QObject::connect(&ticker, &QTimer::timeout, &loop, &QEventLoop::quit);
    ticker.start(200);
    int64_t total = -1;
    while (!reply->isFinished()) {
        loop.exec();
        if (status() == 200 || status() == 206) {
            if (total < 0) {
                part.resize(status() == 200 ? 0 : part.size());
                total = part.size() + reply->header(QNetworkRequest::ContentLengthHeader).toLongLong();
                writeFile(tagFile, reply->rawHeader("ETag").toStdString());
            }
            if (const QByteArray bytes = reply->readAll(); part.write(bytes) != bytes.size() || !part.flush()) {
                throw FileError(part.filesystemFileName(), part.errorString().toStdString());
            }
        }
        if (!progress(target.filename(), part.size(), total)) {
            throw std::runtime_error("Stopped. Run the same command again to go on.");
        }
    }
    if (status() == 404) {
        part.remove();
        return false;
    }
    if (reply->error() != QNetworkReply::NoError || total < 0 || part.size() != total) {
        const std::string cause = status() >= 400
                                      ? std::format("the hub answered {}", status())
                                      : reply->errorString().toStdString() + ". Run the same command again to go on";
        throw std::runtime_error(url.toString().toStdString() + " could not be downloaded: " + cause + '.');
    }
    part.close();
    flushDisk(target.parent_path());
    fs::rename(part.filesystemFileName(), target);
    fs::remove(tagFile);
    return true;
}

} // namespace

void downloadModel(const QUrl& endpoint, const std::string& name, const fs::path& folder,
                   const DownloadProgress& progress) {
    if (fs::exists(folder / "model.safetensors")) {
        return;
    }
    fs::create_directories(folder);
    const std::shared_ptr<void> lock = tryLock(folder, Lock::Exclusive);
    if (!lock) {
        throw FileError(folder, "another program is downloading this model");
    }
    QNetworkProxyFactory::setUseSystemConfiguration(true);
    QNetworkAccessManager network;
    const auto fetch = [&](const std::string& file) {
        const QUrl url(endpoint.toString(QUrl::StripTrailingSlash) +
                       QString::fromStdString('/' + name + "/resolve/main/" + file));
        return fs::exists(folder / file) || download(network, url, folder / file, progress);
    };
    // The weights come last, so that a folder with them is whole.
    fetch("vocab.txt");
    if (!fetch("model.safetensors")) {
        throw std::runtime_error("The hub has no model named " + name + " with a model.safetensors.");
    }
}

} // namespace chainlook
