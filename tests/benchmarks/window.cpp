// Times the window on made-up projects. Each cell gives the median time until a step is done, and the longest time for
// which the window did not respond during it.

#include "tests/benchmarks/timings.h"
#include "tests/support/programs.h"
#include "tests/support/window_support.h"
#include "training/studies/job_board.h"
#include "widgets/inspect/inspect_workspace.h"

#include <QScrollBar>
#include <QTextBrowser>

#include <QMessageBox>
#include <opencv2/imgproc.hpp>

using namespace chainlook;
using test::Driver;

namespace {

class Stopwatch {
public:
    explicit Stopwatch(test::Timings& timings) : m_timings(timings) {}

    /// `work` starts the step and `done` tells its end. Each repeat includes the painting that it causes.
    void time(const std::string& step, int repeats, const std::function<void(int)>& work,
              const std::function<bool()>& done = {}) {
        std::vector<double> times;
        double longest = 0;
        const auto turn = [&](const std::function<void()>& part) {
            longest = std::max(longest, test::millisecondsOf(part));
        };
        for (int i = 0; i < repeats; ++i) {
            QTest::qWait(repeats > 20 ? 8 : 400);
            times.push_back(test::millisecondsOf([&] {
                turn([&] { work(i); });
                turn([] { QApplication::processEvents(); });
                for (const QDeadlineTimer patience(120'000); done && !done(); QThread::usleep(500)) {
                    if (patience.hasExpired()) {
                        throw std::runtime_error(step + " never ended");
                    }
                    turn([] { QApplication::processEvents(); });
                }
                turn([] { QApplication::processEvents(); });
            }));
        }
        m_timings.add(step, std::format("{:.0f} ({:.0f})", median(times), longest));
    }

private:
    test::Timings& m_timings;
};

/// Eight proposed photos of 12 MP, the first with many marks, and then approved ones with 50 marks each.
void makeProject(const fs::path& folder, int scale) {
    Project project = Project::openOrCreate(folder);
    project.together([&] {
        Chains many;
        for (int row = 0; row < 2 * scale; ++row) {
            many.push_back(test::row({200, 200.0 + 130 * row}, {36, 1}, 100));
        }
        PhotoFile file;
        for (int i = 0; i < 8; ++i) {
            file = project.shelf()
                       .store(encodePhoto(test::picture(test::freshSeed(), {4000, 3000}), ".jpg"),
                              std::format("large{}.jpg", i), false)
                       .file;
            project.saveProposal(project.addPhoto(file, Collection::Dataset), {i == 0 ? many : Chains{many[0]}},
                                 "a model", 0.5);
        }
        for (int copy = 1; copy <= 2000 * scale - 8; ++copy) {
            file.name = std::format("tray{}.jpg", copy);
            const PhotoId id = project.addPhoto(file, Collection::Dataset, copy);
            project.saveLabels(id, {{test::row({200.123, 200.456}, {36.7, 1.3}, 50)}, true}, "benchmark", "Approve");
            project.setSplit(id, copy <= 2 * scale ? Split::Test : assignedSplits.at(copy % 2));
        }
    });
    test::addCases(project, 200 * scale);
}

void timeDatasetAndLabel(Driver& user, Stopwatch& watch) {
    for (const auto& place : {std::pair("Train", "Ctrl+4"),
                              {"Inspect", "Ctrl+5"},
                              {"Count", "Ctrl+1"},
                              {"Label", "Ctrl+2"},
                              {"Dataset", "Ctrl+3"}}) {
        watch.time(std::format("Go to {}", place.first), 1, [&](int) { user.keys(place.second); });
    }
    QScrollBar* bar = user.find<PhotoGrid>().verticalScrollBar();
    watch.time("Dataset: scroll", 200, [&](int i) { bar->setValue(i < 100 ? 60 * i : bar->maximum() / 200 * i); });
    watch.time("Search", 4, [&](int i) { user.find<QLineEdit>("Search").setText(i % 2 == 0 ? "tray1" : ""); });
    watch.time("Move a photo to another split", 4, [&](int i) {
        user.find<PhotoGrid>().setCurrentIndex(user.find<PhotoGrid>().model()->index(100 + i, 0));
        user.keys("Alt+4");
    });
    user.keys("Ctrl+2");
    user.settle();
    Canvas& canvas = user.editor().canvas();
    watch.time("Label: pan over 200 marks", 50, [&](int i) { canvas.panBy({i % 2 == 0 ? 7.0 : -7.0, 0}); });
    watch.time("Remove one of them, saved", 30,
               [&](int i) { user.click(user.chains()[1][i].centre, Qt::RightButton); });
    watch.time(
        "Approve, and show the next 12 MP photo", 5, [&](int) { user.keys("Ctrl+Return"); },
        [&] { return canvas.hasImage(); });
}

void timeCount(Driver& user, Stopwatch& watch, const test::Scratch& scratch, int scale) {
    user.keys("Ctrl+1, Ctrl+N");
    user.fill({{"Reference", "Benchmark"}});
    user.press("Start");
    cv::Mat photo;
    cv::resize(loadPhoto(resourcePath("sample_tray.jpg")), photo, {}, 1.33 * std::sqrt(scale), 1.33 * std::sqrt(scale));
    savePhoto(scratch / "tray.jpg", photo + cv::Scalar::all(static_cast<double>(test::freshSeed() % 9)));
    watch.time(
        "Count: drop a 3 MP photo, until it shows counted", 1, [&](int) { user.dropFile(scratch / "tray.jpg"); },
        [&] {
            return user.editor().document() != nullptr && user.editor().canvas().hasImage() &&
                   !user.editor().isCounting();
        });
    watch.time("Open the guided check", 1, [&](int) { user.keys("G"); });
    watch.time("Step along it", 30, [&](int) { user.keys("Space"); });
    user.keys("Esc");
    watch.time(
        "Open the signing", 1, [&](int) { user.keys("Ctrl+Return"); },
        [] { return QApplication::activeModalWidget() != nullptr; });
    user.fill({{"First counter", "One"}, {"Second counter", "Two"}});
    watch.time("Sign", 1, [&](int) { user.find<QPushButton>("Sign").click(); });
    user.reactivate();
    watch.time(
        "Open the discrepancy log", 1, [&](int) { user.keys("Ctrl+D"); },
        [] { return QThreadPool::globalInstance()->activeThreadCount() == 0; });
    user.press("Close");
    watch.time(
        "Show the record", 1, [&](int) { user.keys("Ctrl+R"); },
        [&] { return !user.find<QTextBrowser>().document()->isEmpty(); });
    user.press("Close");
    watch.time(
        "List 200 cases", 1, [&](int) { user.keys("Ctrl+F"); },
        [&] { return user.find<QTableWidget>().rowCount() > 0; });
    watch.time("Search them", 3, [&](int i) { user.find<QLineEdit>("Search").setText(QString("OR-19%1").arg(i)); });
    user.press("Cancel");
}

void timeTrainAndInspect(Driver& user, Stopwatch& watch, const test::Scratch& scratch, int scale) {
    user.keys("Ctrl+5");
    watch.time(
        "Inspect: score 2 photos of 12 MP", 1, [&](int) { user.keys("F5"); },
        [&] { return user.action("Export report…").isEnabled(); });
    user.reactivate();
    watch.time(
        "Look at one, with its attention", 1, [&](int) { user.keys("D"); },
        [&] { return user.find<Pane>("mainPane").reply() != nullptr; });

    test::makeStripesProject(scratch / "stripes", 100 * scale);
    Driver researcher(scratch / "stripes");
    researcher.keys("Ctrl+4");
    const JobBoard board(scratch / "stripes");
    watch.time(
        "Train: start on 100 photos, until the first steps", 1,
        [&](int) { researcher.action("Start training").trigger(); },
        [&] {
            if (QWidget* warning = QApplication::activeModalWidget(); qobject_cast<QMessageBox*>(warning) != nullptr) {
                throw std::runtime_error("the pictures were taken for copies");
            }
            return !board.jobs().empty() && !board.jobs()[0].progress().steps.empty();
        });
    board.jobs()[0].setStopAsked(true);
    std::ignore = QTest::qWaitFor([&] { return board.activeJobs().empty(); }, 60'000);
}

} // namespace

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    test::prepareApplication();
    if (argc > 1) {
        const Driver user(argv[1]);
        QApplication::processEvents();
        std::_Exit(0);
    }
    test::Timings timings;
    Stopwatch watch(timings);
    for (const int scale : test::scales) {
        const test::Scratch scratch;
        makeProject(scratch / "p", scale);
        const double start =
            test::millisecondsOf([&] { test::run(argv[0], {scratch / "p"}, QProcess::systemEnvironment()); });
        timings.add("From starting the program to a painted window, with 2,000 photos", std::format("{:.0f}", start));
        Driver user(scratch / "p");
        timeDatasetAndLabel(user, watch);
        timeCount(user, watch, scratch, scale);
        timeTrainAndInspect(user, watch, scratch, scale);
    }
    timings.print("Step, in ms");
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
