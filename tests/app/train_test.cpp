#include "model/file_header.h"
#include "tests/support/programs.h"
#include "training/client/worker_client.h"
#include "training/studies/job_board.h"

#include <QProcess>

using namespace chainlook;
using test::program;
using State = JobStatus::State;

class TrainTest : public QObject {
    Q_OBJECT
private slots:
    void init() {
        m_scratch = std::make_unique<test::Scratch>();
        test::makeStripesProject(at("p"), 8);
    }

    void learnsAndScoresFromTheCommandLine() {
        const test::Result trained = program({"train", at("p"), "--out", at("m.safetensors"), "--epochs", "30"});
        QCOMPARE(trained.status, 0);
        VERIFY_HOLDS(trained.error, "100%");
        const Json before = program({"eval", at("p"), "--json"}).lines().at(0);
        const Json after = program({"eval", at("p"), "--model", at("m.safetensors"), "--json", "--csv", at("r.csv"),
                                    "--report", at("r.html")})
                               .lines()
                               .at(0);
        QCOMPARE(after.at("photos"), 2);
        QCOMPARE_LT(after.at("mae").get<double>(), before.at("mae").get<double>() / 2);
        VERIFY_HOLDS(readFile(at("r.csv")), "\"stripes3.png\",test,");
        VERIFY_HOLDS(readFile(at("r.html")), "data:image/png;base64,");
        // The new model is on the shelf, and the old one still counts.
        QCOMPARE(program({"eval", at("p"), "--json"}).lines().at(0), before);
    }

    void takesThePapersSettings() {
        QCOMPARE(program({"train", at("p"), "--out", at("m"), "--epochs", "1", "--prompts", "5", "--placement",
                          "APPEND", "--initialisation", "random", "--neighboring", "paper"})
                     .status,
                 0);
        const model::Description made = model::readDescription(at("m"));
        QVERIFY(made.config.prompts == 5 && made.config.appendPrompts);
        VERIFY_HOLDS(made.training, R"("neighboring":"paper")");
        QCOMPARE(program({"train", at("p"), "--out", at("m"), "--prompts", "0", "--prompts-only"}).status, 2);
        VERIFY_HOLDS(program({"train", at("p"), "--out", at("m"), "--preset", "paper"}).error, "--from hf:");
    }

    void trainsThePaperPresetInTwoProcessesAndCountsWithIt() {
        const fs::path checkpoint = test::sourceFolder() / "tests/fixtures/paper";
        const std::string job =
            program({"train", at("p"), "--prepare", "--from", checkpoint, "--epochs", "2", "--threads", "1"}).out;
        const test::Result trained =
            test::run(MPIEXEC, {"-n", "2", "-hosts", "127.0.0.1", programFolder() / "chainlook-mpi",
                                job.substr(0, job.size() - 1)});
        QVERIFY2(trained.status == 0, trained.error.c_str());
        VERIFY_HOLDS(program({"train", at("p"), "--resume", "--out", at("m")}).out, "after 2 steps");
        const model::Description made = model::readDescription(at("m"));
        QVERIFY(made.config.paper && made.config.prompts == 64 && !made.secondLook);
        VERIFY_HOLDS(made.training, R"("neighboringWeight":100)");

        QCOMPARE(program({"convert", checkpoint / "colsr.pth", at("colsr")}).status, 0);
        const auto chainsBy = [](const fs::path& model) {
            return program({"count", resourcePath("sample_tray.jpg"), "--json", "--model", model})
                .lines()
                .at(0)
                .at("chains");
        };
        QVERIFY(!chainsBy(at("colsr")).empty());
        QCOMPARE(chainsBy(checkpoint / "colsr.pth"), chainsBy(at("colsr")));
    }

    void saysWhatToDoWhenAJobFails() {
        // A bias this large is finite, and the loss that it leads to is not.
        const model::FileHeader header = model::readHeader(starterModel());
        std::string weights = readFile(starterModel());
        weights.replace(header.dataStart + header.tensors.at("selection.bias").at("data_offsets").at(0).get<size_t>(),
                        4, "\xFF\xFF\x7F\x7E");
        writeFile(at("wild"), weights);
        fs::remove_all(at("p"));
        test::makeStripesProject(at("p"), 2);
        VERIFY_HOLDS(program({"train", at("p"), "--out", at("m"), "--from", at("wild"), "--epochs", "1"}).error,
                     "lower learning rate");
        // The model fits under this limit on the size of a file, and a checkpoint does not.
        VERIFY_HOLDS(test::limitedProgram("-f 10000", {"train", at("p"), "--out", at("m"), "--epochs", "3"}).error,
                     "The disk is full");
        VERIFY_HOLDS(program({"train", at("p"), "--out", at("m"), "--resume"}).out, "after 3 steps");
        VERIFY_HOLDS(
            test::limitedProgram("-d 700000", {"train", at("p"), "--out", at("m"), "--epochs", "3", "--batch", "256"})
                .error,
            "ran out of memory");
    }

    void jobsQueueStopAndResumeOnTheirSnapshot() {
        Project project = Project::open(at("p"));
        const JobBoard board(at("p"));
        const JobFolder first = board.add(takeSnapshot(project), {.steps = 60, .batch = 2}, starterModel());
        const JobFolder second = board.add(takeSnapshot(project), {.steps = 2, .batch = 2}, starterModel());
        project.saveLabels(1, {{}, true}, "a test", "Clear");
        QVERIFY(!readExamples(first.path() / "training.json").front().chains.empty());
        board.start(first);
        board.start(second);
        QTRY_VERIFY_WITH_TIMEOUT(fs::exists(first.checkpointFile()), 60'000);
        QCOMPARE(second.status().state, State::Queued);
        first.setStopAsked(true);
        QTRY_COMPARE_WITH_TIMEOUT(second.status().state, State::Finished, 60'000);
        QCOMPARE(first.status().state, State::Stopped);
        QCOMPARE(runJob(first, {}, [] { return true; }).state, State::Finished);
        QCOMPARE(first.progress().steps.back().step, 60);
    }

    void aKilledJobEndsAsAnUnbrokenOneDoes() {
        const JobBoard board(at("p"));
        const Snapshot snapshot = takeSnapshot(Project::open(at("p")));
        const JobFolder whole = board.add(snapshot, {.steps = 45, .batch = 2}, starterModel());
        const JobFolder killed = board.add(snapshot, {.steps = 45, .batch = 2}, starterModel());
        QProcess worker;
        worker.start(QString::fromStdString(workerProgram()), {"train", QString::fromStdString(killed.path())});
        QTRY_VERIFY_WITH_TIMEOUT(fs::exists(killed.checkpointFile()), 60'000);
        worker.kill();
        worker.waitForFinished();
        QCOMPARE(killed.status().state, State::Interrupted);
        for (const JobFolder& job : {killed, whole}) {
            QCOMPARE(runJob(job, {}, [] { return true; }).state, State::Finished);
        }
        const auto weights = [](const JobFolder& job) {
            return readFile(job.modelFile()).substr(model::readHeader(job.modelFile()).dataStart);
        };
        QVERIFY(weights(killed) == weights(whole));
    }

    void warnsOfLeaksBeforeItStarts() {
        Project project = Project::open(at("p"));
        const PhotoId copy = project.addPhoto(project.photo(1).file, Collection::Dataset, 1);
        project.saveLabels(copy, project.labels(1), "a test", "Copy");
        project.setSplit(copy, Split::Test);
        VERIFY_HOLDS(program({"train", at("p"), "--prepare"}).error, "Warning: The splits have 1 leak");
    }

    void ablatesOverSeeds() {
        const test::Result result = program({"ablate", at("p"), "--out", at("a"), "--variants", "lora,no-second-look",
                                             "--seeds", "2", "--epochs", "0.5"});
        QVERIFY2(result.status == 0, result.error.c_str());
        VERIFY_HOLDS(result.out, "LoRA in place of prompts");
        VERIFY_HOLDS(readFile(at("a/ablation.csv")), "\r\nno-second-look,2,");
        VERIFY_HOLDS(readFile(at("a/ablation.html")), "±");
        QCOMPARE(model::readDescription(at("a/lora-2/model.safetensors")).config.prompts, 0);
    }

private:
    [[nodiscard]] std::string at(const char* name) const { return *m_scratch / name; }

    std::unique_ptr<test::Scratch> m_scratch;
};

QTEST_GUILESS_MAIN(TrainTest)
#include "train_test.moc"
