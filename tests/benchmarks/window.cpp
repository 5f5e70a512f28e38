// Times the window on a large project, which it makes in a temporary folder.
// Usage: window_benchmark [PHOTOS]

#include "tests/support/window_support.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QScrollBar>

#include <format>
#include <fstream>
#include <iostream>

using namespace chainlook;

namespace {

double millisecondsOf(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// Each repeat includes the painting that it causes.
void report(const std::string& what, int repeats, const std::function<void(int)>& work, int pause = 0) {
    std::vector<double> times;
    for (int i = 0; i < repeats; ++i) {
        QTest::qWait(pause);
        times.push_back(millisecondsOf([&] {
            work(i);
            QApplication::processEvents();
        }));
    }
    std::cout << std::format("| {} | {:.1f} | {:.1f} |\n", what, median(times), std::ranges::max(times)) << std::flush;
}

void reportMemory() {
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with("VmHWM:")) {
            std::cout << std::format("| Most memory so far | {} MB | |\n", std::stol(line.substr(6)) / 1024);
        }
    }
}

/// Eight proposed photos of 12 MP, the first with 2,000 marks, and then approved ones with 50 marks each.
void makeProject(const fs::path& folder, int photos) {
    Project project = Project::openOrCreate(folder);
    project.together([&] {
        Chains many;
        for (int row = 0; row < 20; ++row) {
            many.push_back(test::row({200, 200.0 + 130 * row}, {36, 1}, 100));
        }
        PhotoFile file;
        for (int i = 0; i < 8; ++i) {
            file = project.shelf()
                       .store(encodePhoto(test::picture(i, {4000, 3000}), ".jpg"), std::format("large{}.jpg", i), false)
                       .file;
            project.saveProposal(project.addPhoto(file, Collection::Dataset), {i == 0 ? many : Chains{many[0]}},
                                 "a model", 0.5);
        }
        for (int copy = 1; copy <= photos - 8; ++copy) {
            file.name = std::format("tray{}.jpg", copy);
            const PhotoId id = project.addPhoto(file, Collection::Dataset, copy);
            project.saveLabels(id, {{test::row({200.123, 200.456}, {36.7, 1.3}, 50)}, true}, "benchmark", "Approve");
            project.setSplit(id, assignedSplits.at(copy % 3));
        }
    });
}

void run(int photos) {
    const test::Scratch scratch;
    makeProject(scratch / "p", photos);
    std::cout << "| Step | Median ms | Worst ms |\n|---|---|---|\n";
    std::unique_ptr<test::Driver> user;
    report(std::format("Open {} photos", photos), 1,
           [&](int) { user = std::make_unique<test::Driver>(scratch / "p"); });
    QTest::qWait(1500);
    QScrollBar* bar = user->find<PhotoGrid>().verticalScrollBar();
    report("Scroll the grid", 400, [&](int i) { bar->setValue(i < 200 ? 60 * i : bar->maximum() / 400 * i); }, 8);
    report("Search", 10, [&](int i) { user->find<QLineEdit>("Search").setText(i % 2 == 0 ? "tray1" : ""); });
    report(
        "Move a photo to another split", 6,
        [&](int i) {
            user->find<PhotoGrid>().setCurrentIndex(user->find<PhotoGrid>().model()->index(10 + i, 0));
            user->keys("Alt+4");
        },
        50);
    reportMemory();

    user->keys("Ctrl+2");
    user->settle();
    QTest::qWait(1000);
    Canvas& canvas = user->editor().canvas();
    report("Pan over 2,000 marks", 100, [&](int i) { canvas.panBy({i % 2 == 0 ? 7.0 : -7.0, 0}); });
    const QPoint mark = canvas.view().toScreen(user->chains()[5][5].centre).toPoint();
    QTest::mousePress(&canvas, Qt::LeftButton, {}, mark);
    report("Drag one of 2,000 marks", 100, [&](int i) { QTest::mouseMove(&canvas, mark + QPoint(i / 4, i / 8)); });
    QTest::mouseRelease(&canvas, Qt::LeftButton, {}, mark);
    report("Remove one of 2,000 marks, saved", 30,
           [&](int i) { user->click(user->chains()[9][i].centre, Qt::RightButton); });
    report(
        "Approve, and show the next 12 MP photo", 7,
        [&](int) {
            user->keys("Ctrl+Return");
            while (!canvas.hasImage()) {
                QApplication::processEvents();
            }
        },
        700);
    reportMemory();
}

} // namespace

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    test::prepareApplication();
    run(argc > 1 ? std::stoi(argv[1]) : 20'000);
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
