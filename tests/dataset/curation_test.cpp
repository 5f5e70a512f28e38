#include "dataset/curation/importer.h"
#include "dataset/curation/label_checks.h"
#include "dataset/curation/splitter.h"
#include "dataset/formats/read_source.h"
#include "dataset/photos/photo_list.h"
#include "tests/support/support.h"

#include <format>

using namespace chainlook;
using test::picture;

namespace {

ImportReport import(Project& project, const fs::path& path, bool replace = false, const Progress& progress = {}) {
    const Source source = readSource(path);
    return importSource(project, source, {chooseKind(source, "", "").value_or(""), replace}, progress);
}

std::vector<PhotoRecord> approvedPhotos(int count) {
    std::vector<PhotoRecord> photos(count);
    for (int i = 0; i < count; ++i) {
        photos[i] = {.id = i + 1, .status = Status::Approved, .marks = i * 37 % 100};
    }
    return photos;
}

} // namespace

class CurationTest : public QObject {
    Q_OBJECT

private slots:
    void importsOnceAndKeepsAPersonsEdits() {
        const test::Scratch scratch;
        savePhoto(scratch / "source/a.jpg", picture(1));
        writeFile(scratch / "source/a.txt", "0 0.5 0.5 0.1 0.1");
        writeFile(scratch / "source/broken.jpg", "not a photo");
        Project project = Project::openOrCreate(scratch / "p");
        VERIFY_HOLDS(import(project, scratch / "source").problems.at(0), "broken.jpg: not a JPEG");
        const ImportReport again = import(project, scratch / "source");
        QCOMPARE(again.added + again.labelled + again.kept, 0);
        QCOMPARE(project.history(1).size(), 1);
        QCOMPARE(listFiles(scratch / "source").size(), 3);

        project.saveLabels(1, {{test::row({9, 9}, {9, 0}, 3)}}, "someone", "Add mark");
        QCOMPARE(import(project, scratch / "source").kept, 1);
        QCOMPARE(project.photo(1).marks, 3);
        QCOMPARE(import(project, scratch / "source", true).labelled, 1);
        QCOMPARE(project.photo(1).marks, 1);
        QCOMPARE(project.history(1).at(1).marks, 3);
    }

    void goesOnAfterBeingCancelled() {
        const test::Scratch scratch;
        for (int i = 0; i < 150; ++i) {
            savePhoto(scratch / std::format("source/{}.png", i), picture(i, {24, 24}));
        }
        Project project = Project::openOrCreate(scratch / "p");
        const ImportReport first =
            import(project, scratch / "source", false, [](size_t done, size_t) { return done == 0; });
        QVERIFY(first.cancelled && first.added > 0 && first.added < 150);
        QCOMPARE(import(project, scratch / "source").added, 150 - first.added);
    }

    void findsAndMendsEachKindOfLeak() {
        const test::Scratch scratch;
        cv::Mat mirrored;
        cv::flip(picture(2)({10, 6, 300, 225}), mirrored, 1);
        const std::map<std::string, cv::Mat> files{
            {"train/same.jpg", picture(1)},        {"test/same.jpg", picture(1)},
            {"train/b.jpg", picture(2)},           {"valid/mirrored.png", mirrored},
            {"valid/c_jpg.rf.01.jpg", picture(3)}, {"test/c_jpg.rf.02.jpg", picture(4)},
            {"test/alone.jpg", picture(5)}};
        for (const auto& [name, image] : files) {
            savePhoto(scratch / "source" / name, image);
        }
        Project project = Project::openOrCreate(scratch / "p");
        import(project, scratch / "source");
        QCOMPARE(import(project, scratch / "source").added, 0);
        std::vector<PhotoRecord> photos = project.photos(Collection::Dataset);
        const std::vector<Relation> relations = findRelatives(photos, project.shelf());
        std::map<std::string, Relation::Kind> leaks;
        for (const Relation& leak : leaksAmong(photos, relations)) {
            leaks[photos[leak.second].file.name] = leak.kind;
        }
        QCOMPARE(leaks, (decltype(leaks){{"same.jpg", Relation::Kind::Identical},
                                         {"mirrored.png", Relation::Kind::Copy},
                                         {"c_jpg.rf.01.jpg", Relation::Kind::Sibling}}));

        const std::vector<Split> mended = mendLeaks(photos, relations);
        QCOMPARE(mended, (std::vector{Split::Test, Split::Val, Split::Train, Split::Train, Split::Train, Split::Val,
                                      Split::Train}));
    }

    void takesNoRealTweezersForCopiesOfOtherInstruments() {
        NEED_REAL_PHOTOS();
        const test::Scratch scratch;
        Project project = Project::openOrCreate(scratch / "p");
        import(project, test::realPhotos() / "flat");
        const std::vector<PhotoRecord> photos = project.photos(Collection::Dataset);
        const auto isPlain = [&](int i) { return fs::exists(test::realPhotos() / "flat/plain" / photos[i].file.name); };
        QVERIFY(photos.size() > 350);
        for (const Relation& relation : findRelatives(photos, project.shelf())) {
            QCOMPARE(isPlain(relation.first), isPlain(relation.second));
        }
    }

    void importsARoboflowExportAsItComes() {
        NEED_REAL_PHOTOS();
        const test::Scratch scratch;
        Project project = Project::openOrCreate(scratch / "p");
        const ImportReport report = import(project, test::realPhotos() / "books");
        QCOMPARE(report.labelled, 119);
        QCOMPARE(report.marks, 1051);
        QCOMPARE(std::ranges::count(project.photos(Collection::Dataset), Split::Val, &PhotoRecord::split), 23);
    }

    void splitsBySeedInBalanceWithFamiliesTogether() {
        const std::vector<PhotoRecord> photos = approvedPhotos(200);
        const std::vector<Relation> relations{{0, 199}, {199, 50}, {7, 8}};
        const std::vector<Split> splits = assignSplits(photos, relations, defaultRatios, 3);
        QCOMPARE(splits, assignSplits(photos, relations, defaultRatios, 3));
        QVERIFY(splits != assignSplits(photos, relations, defaultRatios, 4));
        QVERIFY(splits[0] == splits[199] && splits[0] == splits[50] && splits[7] == splits[8]);
        for (size_t s = 0; s < assignedSplits.size(); ++s) {
            double marks = 0;
            for (size_t i = 0; i < photos.size(); ++i) {
                marks += splits[i] == assignedSplits.at(s) ? photos[i].marks : 0;
            }
            const auto size = static_cast<double>(std::ranges::count(splits, assignedSplits.at(s)));
            QVERIFY(std::abs(size - 2 * defaultRatios.at(s)) <= 2);
            QVERIFY(std::abs(marks / size - 49.5) < 4);
        }
        QCOMPARE(std::ranges::count(assignSplits(photos, relations, {1, 0, 1}, 1), Split::Val), 0);
    }

    void findsSlipsInLabels() {
        const PhotoRecord photo{.file = {.width = 300, .height = 200}, .status = Status::Approved};
        const auto kinds = [&](const Chain& chain, const std::optional<Proposal>& proposal) {
            std::vector<Finding::Kind> found;
            for (const Finding& finding : checkLabels(photo, {chain}, proposal)) {
                found.push_back(finding.kind);
            }
            return found;
        };
        const Chain clean = test::row({20, 50}, {14, 0}, 10);
        QVERIFY(kinds(clean, Proposal{{clean}}).empty());
        Chain slips = clean;
        slips[2].centre = slips[1].centre + Point{1, 0};
        slips[5].w = 60;
        slips[9].centre.y = -3;
        QCOMPARE(kinds(slips, {}),
                 (std::vector{Finding::Kind::Doubled, Finding::Kind::OddSize, Finding::Kind::Outside}));
        QCOMPARE(kinds(clean, Proposal{{test::row({20, 50}, {14, 0}, 11)}}), std::vector{Finding::Kind::Unmarked});
        QCOMPARE(kinds(clean, Proposal{{test::row({20, 50}, {14, 0}, 9)}}), std::vector{Finding::Kind::Unseen});
    }
};

QTEST_APPLESS_MAIN(CurationTest)
#include "curation_test.moc"
