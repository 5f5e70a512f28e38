#include "dataset/store/project.h"
#include "tests/support/support.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

using namespace chainlook;
using test::row;

namespace {

PhotoId addPicture(Project& project, Collection collection, const std::string& name = "tray.JPG") {
    return project.addPhoto(project.shelf().store(encodePhoto(test::picture(1), ".jpg"), name, true).file, collection);
}

} // namespace

class StoreTest : public QObject {
    Q_OBJECT

private slots:
    void keepsTheProposalBesideAPersonsMarks() {
        const test::Scratch scratch;
        Project project = Project::openOrCreate(scratch / "p");
        const PhotoId id = addPicture(project, Collection::Clinical);
        QCOMPARE(project.photo(id).status, Status::Unlabelled);
        project.saveProposal(id, {{row({0, 0}, {9, 0}, 4)}}, "first", 0.5);
        QCOMPARE(project.photo(id).status, Status::Proposed);
        const Labels own{{row({0.1, 1.0 / 3}, {9, 0}, 5)}};
        project.saveLabels(id, own, "someone", "Add mark");
        project.saveProposal(id, {{row({0, 0}, {9, 0}, 2)}}, "second", 0.5);
        QCOMPARE(project.labels(id), own);
        QCOMPARE(project.photo(id).marks, 5);
        QCOMPARE(project.photo(id).status, Status::Edited);
        QCOMPARE(countMarks(project.proposal(id).value_or(Proposal{}).chains), 2);
    }

    void keepsClinicalPhotosOutOfTheDataset() {
        const test::Scratch scratch;
        Project project = Project::openOrCreate(scratch / "p");
        const PhotoId clinical = addPicture(project, Collection::Clinical);
        QVERIFY(project.photos(Collection::Dataset).empty());
        VERIFY_HOLDS(test::errorOf([&] { project.setSplit(clinical, Split::Train); }), "CHECK");
        QVERIFY(addPicture(project, Collection::Dataset) != clinical);
        QCOMPARE(addPicture(project, Collection::Clinical), clinical);
    }

    void opensWhereverItIsMovedAndKeepsAnyName() {
        const test::Scratch scratch;
        const std::string name = "Rørdam '); DROP TABLE photos; --\xFF.JPG";
        {
            Project project = Project::openOrCreate(scratch / "here");
            addPicture(project, Collection::Dataset, name);
        }
        fs::rename(scratch / "here", scratch / "bøger og sakse");
        fs::remove_all(scratch / "bøger og sakse/thumbnails");
        const Project moved = Project::open(scratch / "bøger og sakse");
        const PhotoFile file = moved.photos(Collection::Dataset).at(0).file;
        QCOMPARE(file.name, name);
        QCOMPARE(moved.shelf().pathOf(file).filename(), contentHash(readFile(moved.shelf().pathOf(file))) + ".jpg");
        QCOMPARE(moved.shelf().thumbnail(file).cols, PhotoShelf::thumbnailSide);
    }

    void undoesAllOfAFailedTransaction() {
        const test::Scratch scratch;
        Project project = Project::openOrCreate(scratch / "p");
        const std::string error = test::errorOf([&] {
            project.together([&] {
                addPicture(project, Collection::Dataset);
                project.saveLabels(999, {}, "someone", "Add mark");
            });
        });
        QVERIFY2(error.find("FOREIGN KEY") != std::string::npos, error.c_str());
        QVERIFY(project.photos(Collection::Dataset).empty());
    }

    void losesNoAcknowledgedEditWhenKilled() {
        const test::Scratch scratch;
        for (int round = 1; round <= 5; ++round) {
            std::array<int, 2> pipe{};
            QCOMPARE(::pipe(pipe.data()), 0);
            const pid_t child = ::fork();
            if (child == 0) {
                Project project = Project::openOrCreate(scratch / "p");
                const PhotoId id = addPicture(project, Collection::Clinical);
                for (int marks = 1;; ++marks) {
                    project.saveLabels(id, {{row({0, 0}, {9, 0}, marks)}}, "someone", "Add mark");
                    std::ignore = ::write(pipe[1], &marks, sizeof marks);
                }
            }
            ::close(pipe[1]);
            int acknowledged = 0;
            while (::read(pipe[0], &acknowledged, sizeof acknowledged) > 0) {
                if (acknowledged == 3 * round) {
                    ::kill(child, SIGKILL);
                }
            }
            ::waitpid(child, nullptr, 0);
            ::close(pipe[0]);
            const Project project = Project::open(scratch / "p");
            QVERIFY(acknowledged >= 3 * round);
            QVERIFY(project.photo(1).marks >= acknowledged);
            QCOMPARE(countMarks(project.labels(1).chains), project.photo(1).marks);
        }
    }

    void refusesANewerProjectUntouched() {
        const test::Scratch scratch;
        Project::openOrCreate(scratch / "p");
        Database(scratch / "p/chainlook.sqlite").runScript("PRAGMA user_version = 999");
        const std::string before = readFile(scratch / "p/chainlook.sqlite");
        VERIFY_HOLDS(test::errorOf([&] { Project::open(scratch / "p"); }), "newer version");
        QCOMPARE(readFile(scratch / "p/chainlook.sqlite"), before);
        VERIFY_HOLDS(test::errorOf([&] { Project::open(scratch / "none"); }), "not a Chainlook project");
    }

    void opensAVersionOneProject() {
        const test::Scratch scratch;
        fs::create_directories(scratch / "p");
        Database(scratch / "p/chainlook.sqlite")
            .runScript(readFile(test::sourceFolder() / "tests/fixtures/project_v1.sql").c_str());
        const Project project = Project::open(scratch / "p");
        const PhotoRecord photo = project.photos(Collection::Dataset).at(0);
        QCOMPARE(photo.split, Split::Val);
        QCOMPARE(project.labels(photo.id), (Labels{{row({10, 12}, {9, 0}, 2)}, true}));
        QCOMPARE(project.proposal(photo.id).value_or(Proposal{}).doubts,
                 (std::vector<Doubt>{{Doubt::Kind::Missed, {19, 12}, 9}}));
        QCOMPARE(project.history(photo.id).at(0).action, "Approve");
    }
};

QTEST_APPLESS_MAIN(StoreTest)
#include "store_test.moc"
