// What happens to a project when things go wrong around it.

#include "dataset/geometry/random.h"
#include "dataset/photos/photo.h"
#include "dataset/store/backups.h"
#include "tests/support/programs.h"
#include "tests/support/window_support.h"
#include "widgets/canvas/document.h"

#include <fstream>

using namespace chainlook;
using test::program;

namespace {

void setWritable(const fs::path& folder, bool writable) {
    test::run("chmod", {"-R", writable ? "u+w" : "a-w", folder});
}

int photosIn(const fs::path& project) {
    return program({"info", project, "--json"}).lines().at(0).at("photos");
}

} // namespace

class UpkeepTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { test::prepareApplication(); }

    void aFullDiskStopsAnImportAndHarmsNothing() {
        const test::Scratch scratch;
        test::makeStripesProject(scratch / "p", 4);
        const test::Result full =
            test::limitedProgram("-f 200", {"import", scratch / "p", resourcePath("sample_tray.jpg")});
        QCOMPARE(full.status, 1);
        VERIFY_HOLDS(full.error, "File too large");
        QCOMPARE(program({"verify", scratch / "p"}).status, 0);
        QCOMPARE(program({"import", scratch / "p", resourcePath("sample_tray.jpg")}).status, 0);
        QCOMPARE(photosIn(scratch / "p"), 5);
    }

    void aReadOnlyProjectCanBeReadEvenOfVersionOne() {
        const test::Scratch scratch;
        test::makeStripesProject(scratch / "all/p", 4);
        fs::create_directories(scratch / "all/old #1");
        Database(scratch / "all/old #1/chainlook.sqlite")
            .runScript(readFile(test::sourceFolder() / "tests/fixtures/project_v1.sql").c_str());
        setWritable(scratch / "all", false);
        const test::Result split = program({"split", scratch / "all/p"});
        const test::Result exported = program({"export", scratch / "all/p", scratch / "out", "--format", "coco"});
        const test::Result old = program({"info", scratch / "all/old #1"});
        setWritable(scratch / "all", true);
        VERIFY_HOLDS(split.error, "the project is read-only");
        VERIFY_HOLDS(exported.out, "Exported 4 photos");
        QVERIFY2(old.status == 0, old.error.c_str());
        QCOMPARE(Database(scratch / "all/old #1/chainlook.sqlite").integer("PRAGMA user_version"), 1);
    }

    void aDeletedPhotoIsNamedAndComesBackWithItsLabels() {
        const test::Scratch scratch;
        test::makeStripesProject(scratch / "p", 4);
        const Project project = Project::open(scratch / "p");
        const Labels labels = project.labels(1);
        fs::rename(project.shelf().pathOf(project.photo(1).file), scratch / "found.png");
        VERIFY_HOLDS(program({"verify", scratch / "p"}).out, "photo stripes0.png");
        QCOMPARE(program({"import", scratch / "p", scratch / "found.png"}).status, 0);
        QCOMPARE(program({"verify", scratch / "p"}).status, 0);
        QCOMPARE(project.labels(1), labels);
    }

    void aDamagedDatabaseIsRestoredFromTheNewestSoundBackup() {
        const test::Scratch scratch;
        const fs::path database = scratch / "p/chainlook.sqlite";
        test::makeStripesProject(scratch / "p", 4);
        for (int round = 0; round < 8; ++round) {
            Project project = Project::open(scratch / "p");
            project.setSetting("round", std::to_string(round));
            backUp(project.database());
            VERIFY_HOLDS(program({"restore", scratch / "p"}).error, "the project is open");
        }
        QCOMPARE_LE(listBackups(scratch / "p").size(), 6);
        writeFile(listBackups(scratch / "p").front(), "");
        for (const std::string& damage :
             {std::string(), std::string("not a database, but long enough to have a header"),
              readFileStart(database, 5000)}) {
            writeFile(database, damage);
            VERIFY_HOLDS(program({"verify", scratch / "p"}).error, "chainlook restore");
            QCOMPARE(program({"restore", scratch / "p"}).status, 0);
            QCOMPARE(Project::open(scratch / "p").setting("round"), "6");
        }
        QCOMPARE(program({"verify", scratch / "p"}).status, 0);
    }

    void theWindowAndASubcommandShareAProject() {
        const test::Scratch scratch;
        for (int i = 0; i < 200; ++i) {
            savePhoto(scratch / std::format("source/{}.jpg", i), test::picture(i));
        }
        test::Driver user(scratch / "p");
        user.keys("Ctrl+T");
        QVERIFY(user.settle());
        auto import =
            std::async(std::launch::async, [&] { return program({"import", scratch / "p", scratch / "source"}); });
        int count = user.shownCount().toInt();
        for (int i = 0; i < 40; ++i, ++count) {
            user.click({30.0 + 35 * i, 30});
            QTest::qWait(15);
        }
        QCOMPARE(import.get().status, 0);
        QCOMPARE(countMarks(Project::open(scratch / "p").labels(1).chains), count);
        user.keys("Ctrl+3");
        QTRY_COMPARE(user.window().bench().findChild<PhotoListModel*>()->rowCount(), 200);
        QCOMPARE(user.errors(), "");
    }

    void anyEditsAreUndoneAndRedoneStepByStep() {
        const test::Scratch scratch;
        Workbench bench(Project::openOrCreate(scratch / "p"), "no model");
        for (uint64_t seed = 0; seed < 10; ++seed) {
            Random random(seed);
            Document document(bench,
                              test::addPicture(scratch / "p", seed, Proposal{{test::row({50, 50}, {12, 0}, 6)}}));
            std::vector<Labels> states{document.labels()};
            size_t at = 0;
            for (int step = 0; step < 60; ++step) {
                if (const int choice = random.integer(0, 9); choice < 3) {
                    document.undo();
                    at -= std::min<size_t>(at, 1);
                } else if (choice < 5) {
                    document.redo();
                    at = std::min(at + 1, states.size() - 1);
                } else {
                    Chains chains = document.chains();
                    const Mark mark =
                        stampMark(chains, {static_cast<double>(random.integer(0, 800)), static_cast<double>(step)}, 8);
                    insertMark(chains, bestPlace(chains, mark), mark);
                    if (choice == 9 && !document.labels().approved) {
                        document.approve();
                    } else {
                        document.edit("Add", chains);
                    }
                    states.resize(++at);
                    states.push_back(document.labels());
                }
                QCOMPARE(document.labels(), states[at]);
                QCOMPARE(Json(bench.project().labels(document.photo().id).chains), Json(states[at].chains));
            }
        }
    }

    void refusesWhatIsPastTheLimitsInLittleMemory() {
        const test::Scratch scratch;
        // The header says 30,000 pixels each way.
        std::string bmp = encodePhoto(test::picture(1), ".bmp");
        bmp.replace(18, 8, std::string("\x30\x75\0\0\x30\x75\0\0", 8));
        writeFile(scratch / "pixels/a.bmp", bmp);
        writeFile(scratch / "bytes/a.jpg", "");
        fs::resize_file(scratch / "bytes/a.jpg", 4096 * megabyte);
        writeFile(scratch / "nesting/a.json", std::string(5'000'000, '['));
        savePhoto(scratch / "marks/a.jpg", test::picture(1));
        std::string rows;
        for (int i = 0; i <= 20'000; ++i) {
            rows += std::format("0 {} 0.5 0.1 0.1\n", i / 20'001.0);
        }
        writeFile(scratch / "marks/a.txt", rows);
        for (const auto& [source, cause] : std::map<std::string, std::string>{{"pixels", "250 megapixels"},
                                                                              {"bytes", "512 MB"},
                                                                              {"nesting", "64 levels"},
                                                                              {"marks", "20000 marks"}}) {
            const test::Result result = test::limitedProgram("-v 2000000", {"import", scratch / "p", scratch / source});
            QCOMPARE(result.status, 1);
            VERIFY_HOLDS(result.error, cause);
        }
        VERIFY_HOLDS(test::limitedProgram("-v 2000000", {"count", scratch / "pixels"}).error, "250 megapixels");
    }

    void countsWithOlderModelsAndRefusesANewerOne() {
        const test::Scratch scratch;
        // Format 2 only added keys, so a file of format 1 is one of format 2 as well.
        const auto asVersion = [](char version) {
            std::string bytes = readFile(test::sourceFolder() / "tests/fixtures/model_v1.safetensors");
            bytes.at(bytes.find(R"(version\":1)") + 10) = version;
            return bytes;
        };
        for (const char version : {'1', '2'}) {
            writeFile(scratch / "old", asVersion(version));
            const Json result =
                program({"count", resourcePath("sample_tray.jpg"), "--model", scratch / "old", "--json"}).lines().at(0);
            QCOMPARE_LE(std::abs(result.at("count").get<int>() - 28), 1);
        }
        const std::string newer = asVersion('9');
        writeFile(scratch / "newer", newer);
        VERIFY_HOLDS(program({"count", resourcePath("sample_tray.jpg"), "--model", scratch / "newer"}).error,
                     "newer version");
        QVERIFY(readFile(scratch / "newer") == newer);
    }
};

QTEST_MAIN(UpkeepTest)
#include "upkeep_test.moc"
