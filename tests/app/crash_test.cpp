// Kills the window, an import and a training job at random moments, 200 times in all.

#include "dataset/cases/verify.h"
#include "dataset/geometry/random.h"
#include "dataset/photos/photo.h"
#include "model/file_header.h"
#include "tests/support/programs.h"
#include "tests/support/window_support.h"
#include "training/studies/job_board.h"

#include <iostream>
#include <sstream>

#include <QCheckBox>
#include <QElapsedTimer>

using namespace chainlook;

namespace {

/// Counts, corrects and signs without end, and says what the window has shown as done.
[[noreturn]] void work(const fs::path& folder, uint64_t seed) {
    test::Driver user(folder / "p", "no model");
    std::cout << "ready\n" << std::flush;
    for (;; ++seed) {
        user.keys("Ctrl+N");
        user.fill({{"Reference", QString::number(seed)}});
        user.press("Start");
        const fs::path file = folder / std::format("{}.jpg", seed);
        savePhoto(file, test::picture(seed));
        user.dropFile(file);
        user.settle();
        for (int mark = 1; mark <= 4; ++mark) {
            user.click({50.0 * mark, 100});
            std::cout << std::format("marks {} {}\n", user.editor().document()->photo().id, user.shownCount().toInt())
                      << std::flush;
        }
        user.keys("Ctrl+Return");
        if (auto* query = QApplication::activeModalWidget()->findChild<QCheckBox*>()) {
            query->setChecked(true);
        }
        user.fill({{"First counter", "One"}, {"Second counter", "Two"}});
        user.press("Sign");
        if (QApplication::activeModalWidget() == nullptr) {
            std::cout << std::format("signed {} 1\n", user.window().bench().recall("count.case")) << std::flush;
        }
    }
}

void killAfter(QProcess& process, int milliseconds) {
    process.waitForFinished(milliseconds);
    process.kill();
    process.waitForFinished();
}

std::string problemsOf(const fs::path& folder) {
    return Json(verifyProject(Project::open(folder)).problems).dump();
}

} // namespace

class CrashTest : public QObject {
    Q_OBJECT
private slots:
    void theWindowLosesNothingThatItShowed() {
        const test::Scratch scratch;
        Random random(1);
        std::map<std::string, int> acknowledged;
        for (int round = 0; round < 100; ++round) {
            QProcess window;
            window.start(QCoreApplication::applicationFilePath(),
                         {"--work", QString::fromStdString(scratch / ""), QString::number(1000 * round)});
            QByteArray heard;
            for (const int lines = random.integer(1, 6);
                 (heard += window.readAllStandardOutput()).count('\n') < lines;) {
                QVERIFY2(window.waitForReadyRead(), window.readAllStandardError());
            }
            killAfter(window, random.integer(1, 60));
            Project project = Project::open(scratch / "p");
            std::istringstream said((heard + window.readAllStandardOutput()).toStdString().substr(6));
            std::string what;
            int64_t id = 0;
            for (int count = 0; said >> what >> id >> count; ++acknowledged[what]) {
                QCOMPARE_GE(what == "marks" ? countMarks(project.labels(id).chains)
                                            : std::ssize(CaseBook(project).load(id).counts),
                            count);
            }
            QCOMPARE(problemsOf(scratch / "p"), "[]");
        }
        QVERIFY(acknowledged["marks"] > 20 && acknowledged["signed"] > 3);
        QCOMPARE(test::program({"verify", scratch / "p"}).status, 0);
    }

    void anImportLeavesWholePhotosAndGoesOn() {
        const test::Scratch scratch;
        for (int i = 0; i < 300; ++i) {
            savePhoto(scratch / std::format("source/{}.jpg", i), test::picture(i, {96, 64}));
            writeFile(scratch / std::format("source/{}.txt", i), "0 0.5 0.5 0.1 0.1\n0 0.7 0.5 0.1 0.1\n", false);
        }
        QElapsedTimer whole;
        whole.start();
        QCOMPARE(test::program({"import", scratch / "timed", scratch / "source"}).status, 0);
        const auto duration = static_cast<int>(whole.elapsed());
        Random random(2);
        for (int round = 0; round < 80; ++round) {
            const fs::path folder = scratch / std::format("p{}", round / 4);
            QProcess import;
            import.start(QString::fromStdString(programFolder() / "chainlook"),
                         {"import", QString::fromStdString(folder), QString::fromStdString(scratch / "source")});
            killAfter(import, random.integer(duration / 4, duration));
            for (const PhotoRecord& photo : Project::openOrCreate(folder).photos(Collection::Dataset)) {
                QCOMPARE(photo.marks, 2);
            }
            QCOMPARE(problemsOf(folder), "[]");
        }
        QCOMPARE(test::program({"import", scratch / "p0", scratch / "source"}).status, 0);
        QCOMPARE(Project::open(scratch / "p0").photos(Collection::Dataset).size(), 300);
    }

    void aJobNeverLosesItsLastCheckpoint() {
        const test::Scratch scratch;
        test::makeStripesProject(scratch / "p", 2);
        const JobFolder job =
            JobBoard(scratch / "p")
                .add(takeSnapshot(Project::open(scratch / "p")), {.steps = 100'000, .batch = 1}, starterModel());
        // A checkpoint after every step.
        JobSettings settings = job.settings();
        settings.validations = 100'000;
        writeFile(job.settingsFile(), Json(settings).dump());
        const auto steps = [&] {
            return fs::exists(job.checkpointFile())
                       ? std::stoi(model::readHeader(job.checkpointFile()).metadata.at("steps"))
                       : 0;
        };
        Random random(3);
        for (int round = 0; round < 20; ++round) {
            const int before = steps();
            QProcess worker;
            worker.start(QString::fromStdString(workerProgram()), {"train", QString::fromStdString(job.path())});
            QTRY_VERIFY2_WITH_TIMEOUT(steps() > before, job.status().message.c_str(), 60'000);
            const int saved = steps();
            killAfter(worker, random.integer(1, 200));
            QCOMPARE_GE(steps(), saved);
            QCOMPARE(job.status().state, JobStatus::State::Interrupted);
        }
        QCOMPARE(test::program({"verify", scratch / "p"}).status, 0);
    }
};

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    if (argc == 4 && argv[1] == std::string_view("--work")) {
        test::prepareApplication();
        work(argv[2], std::stoul(argv[3]));
    }
    CrashTest test;
    return QTest::qExec(&test, argc, argv);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

#include "crash_test.moc"
