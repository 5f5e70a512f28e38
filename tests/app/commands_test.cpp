#include "dataset/geometry/mark_json.h"
#include "dataset/photos/photo.h"
#include "dataset/photos/photo_list.h"
#include "tests/support/programs.h"

#include <QProcess>
#include <QStandardPaths>

using namespace chainlook;

using test::program;
using test::Result;
using test::run;

class CommandsTest : public QObject {
    Q_OBJECT

private slots:
    void eachProgramLinksOnlyItsOwnSide() {
        const std::string window = run("ldd", {programFolder() / "chainlook"}).out;
        const std::string worker = run("ldd", {programFolder() / "chainlook-worker"}).out;
        for (const char* library : {"libQt6", "libsqlite"}) {
            QVERIFY2(window.find(library) != std::string::npos && worker.find(library) == std::string::npos, library);
        }
        for (const char* library : {"libtorch", "libembree"}) {
            QVERIFY2(worker.find(library) != std::string::npos && window.find(library) == std::string::npos, library);
        }
    }

    void countsTheRealTraysWithinTwo() {
        NEED_REAL_PHOTOS();
        const std::vector<Json> lines = program({"count", test::realPhotos() / "surgcount", "--json"}).lines();
        QCOMPARE(lines.size(), 2);
        QVERIFY2(std::abs(lines[0].at("count").get<int>() - 43) <= 2, lines[0].at("count").dump().c_str());
        QVERIFY2(std::abs(lines[1].at("count").get<int>() - 3) <= 2, lines[1].at("count").dump().c_str());
    }

    void namesBadFilesAndCountsTheRest() {
        const test::Scratch scratch;
        const std::string whole = readFile(resourcePath("sample_tray.jpg"));
        writeFile(scratch / "in/a cut.jpg", whole.substr(0, whole.size() * 3 / 4));
        writeFile(scratch / "in/b.JPG", whole);
        writeFile(scratch / "in/deeper/b.jpg", whole);
        writeFile(scratch / "notes.txt", "words");
        const Result result = program({"count", scratch / "gone.jpg", scratch / "in", scratch / "notes.txt", "--json",
                                       "--overlay", scratch / "out"});
        QCOMPARE(result.status, 1);
        for (const char* message :
             {"gone.jpg: No such file", "a cut.jpg: the photo is cut off", "notes.txt: not a JPEG"}) {
            VERIFY_HOLDS(result.error, message);
        }
        QCOMPARE(result.lines().size(), 2);
        const Json line = result.lines().front();
        QCOMPARE(line.at("image"), (scratch / "in/b.JPG").string());
        QCOMPARE(line.at("count"), countMarks(line.at("chains").get<Chains>()));
        QVERIFY(line.at("needs_review").is_boolean() && line.at("ms") > 0);
        QCOMPARE(listFiles(scratch / "out").size(), 2);
        QCOMPARE(loadPhoto(scratch / "out/b_2.overlay.jpg").size(),
                 cv::Size(line.at("width").get<int>(), line.at("height").get<int>()));
    }

    void refusesAModelThatIsNone() {
        const Result result =
            program({"count", resourcePath("sample_tray.jpg"), "--model", resourcePath("sample_tray.jpg")});
        QCOMPARE(result.status, 1);
        QCOMPARE(result.out, "");
        VERIFY_HOLDS(result.error, "not a safetensors file");
    }

    void exitsWithTwoOnWrongUsage() {
        for (const std::vector<std::string>& arguments :
             std::vector<std::vector<std::string>>{{"count"},
                                                   {"cuont", "a.jpg"},
                                                   {"export", "p", "d", "--format", "tiff"},
                                                   {"split", "p", "--ratios", "1,2"},
                                                   {"split", "p", "--ratios", "0,0,0"},
                                                   {"render", "d", "--count", "0"}}) {
            QCOMPARE(program(arguments).status, 2);
        }
        QCOMPARE(program({"--help"}).status, 0);
    }

    void rendersImportsSplitsExportsAndScores() {
        const test::Scratch scratch;
        for (const char* folder : {"a", "b"}) {
            QCOMPARE(program({"render", scratch / folder, "--count", "4", "--seed", "9", "--width", "200"}).status, 0);
        }
        for (const fs::path& file : listFiles(scratch / "a")) {
            QCOMPARE(readFile(file), readFile(scratch / "b" / file.filename()));
        }
        VERIFY_HOLDS(program({"render", scratch / "a", "--seed", "10"}).error, "labels of other photos");
        QCOMPARE(program({"import", scratch / "p", scratch / "a"}).status, 0);
        QCOMPARE(program({"split", scratch / "p", "--ratios", "3,0,1"}).status, 0);
        QCOMPARE(program({"split", scratch / "p", "--check"}).status, 0);
        const Json info = program({"info", scratch / "p", "--json"}).lines().at(0);
        QCOMPARE(info.at("splits"), (Json{{"train", 3}, {"val", 0}, {"test", 1}}));
        QCOMPARE(info.at("marks"),
                 Json::parse(readFile(scratch / "a/_annotations.coco.json")).at("annotations").size());
        QCOMPARE(program({"export", scratch / "p", scratch / "out", "--format", "coco"}).status, 0);

        const Json scores = program({"eval", scratch / "p", "--json"}).lines().at(0);
        const Json counted = program({"count", scratch / "out/test", "--json"}).lines().at(0);
        const int labelled = static_cast<int>(
            Json::parse(readFile(scratch / "out/test/_annotations.coco.json")).at("annotations").size());
        QCOMPARE(scores.at("photos"), 1);
        QCOMPARE(scores.at("signed_error"), counted.at("count").get<int>() - labelled);
        QCOMPARE(program({"eval", scratch / "p", "--split", "val"}).status, 1);

        savePhoto(scratch / "more/val/copy.png", loadPhoto(listPhotos(scratch / "out/train").at(0)));
        QCOMPARE(program({"import", scratch / "p", scratch / "more"}).status, 0);
        QCOMPARE(program({"split", scratch / "p", "--check"}).status, 1);
        QCOMPARE(program({"split", scratch / "p", "--mend"}).out, "train       4\nval         0\ntest        1\n");
    }

    void setUpRefusesADownloadWithTheWrongChecksum() {
        const test::Scratch scratch;
        writeFile(scratch / "bin/curl",
                  "#!/bin/sh\nwhile [ \"$1\" != --output ]; do shift; done\necho tampered >\"$2\"\n");
        fs::permissions(scratch / "bin/curl", fs::perms::owner_all);
        for (const char* tool : {"bash", "dirname", "cmp", "uname", "head", "mkdir", "sha256sum", "rm"}) {
            fs::create_symlink(QStandardPaths::findExecutable(tool).toStdString(), scratch / "bin" / tool);
        }
        const auto variable = [&](const std::string& name, const char* folder) {
            return QString::fromStdString(name + '=' + (scratch / folder).string());
        };
        const Result result = run(test::sourceFolder() / "run", {"exec", "true"},
                                  {variable("PATH", "bin"), variable("CHAINLOOK_DEPS", "deps")});
        QCOMPARE(result.status, 1);
        VERIFY_HOLDS(result.error, "wrong SHA-256");
        VERIFY_HOLDS(result.error, "Install micromamba");
        QVERIFY(fs::is_empty(scratch / "deps"));
    }
};

QTEST_GUILESS_MAIN(CommandsTest)
#include "commands_test.moc"
