// Times `chainlook import` and `chainlook split --check` on made-up photos with YOLO labels, 50 marks each.
// Every hundredth photo is a cropped and mirrored copy of the one before, in another split.
// Usage: import_benchmark PHOTOS WIDTH

#include "dataset/files/parallel.h"
#include "dataset/photos/photo.h"
#include "tests/support/support.h"

#include <QElapsedTimer>
#include <QProcess>

#include <format>
#include <iostream>

using namespace chainlook;

namespace {

void makeSource(const fs::path& folder, size_t photos, int width) {
    std::string rows;
    for (int i = 0; i < 50; ++i) {
        rows += std::format("0 {:.6f} {:.6f} 0.006 0.009\n", 0.2 + 0.011 * i, 0.3 + 0.004 * i);
    }
    forEachInParallel(photos, [&](size_t i) {
        const bool isCopy = i % 100 == 99;
        cv::Mat photo = test::picture(isCopy ? i - 1 : i, {width, width * 2 / 3});
        if (isCopy) {
            cv::flip(photo({width / 16, 0, width * 9 / 10, width * 5 / 8}).clone(), photo, 1);
        }
        const fs::path stem = folder / (i % 2 == 0 ? "train" : "test") / std::to_string(i);
        savePhoto(stem.string() + ".jpg", photo);
        writeFile(stem.string() + ".txt", rows, false);
    });
    flushDisk(folder);
}

void timeCommand(const QStringList& arguments) {
    QElapsedTimer timer;
    timer.start();
    QProcess process;
    process.start(QString::fromStdString(programFolder() / "chainlook"), arguments);
    process.waitForFinished(-1);
    std::cout << std::format("{}: {:.1f} s. {}\n", arguments.first().toStdString(),
                             static_cast<double>(timer.elapsed()) / 1000,
                             process.readAllStandardOutput().trimmed().split('\n').last().toStdString());
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 3) {
        throw std::invalid_argument("Usage: import_benchmark PHOTOS WIDTH");
    }
    const test::Scratch scratch;
    makeSource(scratch / "source", std::stoul(argv[1]), std::stoi(argv[2]));
    const QString project = QString::fromStdString(scratch / "project");
    timeCommand({"import", project, QString::fromStdString(scratch / "source")});
    timeCommand({"split", project, "--check"});
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
