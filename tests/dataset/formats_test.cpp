#include "dataset/curation/exporter.h"
#include "dataset/curation/importer.h"
#include "dataset/formats/read_source.h"
#include "dataset/geometry/mark_json.h"
#include "tests/support/support.h"

#include <format>

using namespace chainlook;
using test::largestDifference;

namespace {

/// A source folder that is written piece by piece, and the project that it is imported into. Pictures are 320 × 240.
class Trial {
public:
    [[nodiscard]] fs::path path(const std::string& name) const { return m_scratch / name; }
    void file(const std::string& name, std::string_view content) const {
        writeFile(path("source") / name, content, false);
    }
    void photo(const std::string& name) {
        file(name, encodePhoto(test::picture(++m_seed), lowerCase(fs::path(name).extension())));
    }
    void coco(const std::string& images, const std::string& annotations,
              const std::string& categories = R"({"id": 1, "name": "handle"})") const {
        file("labels.json", std::format(R"({{"images": [{}], "annotations": [{}], "categories": [{}]}})", images,
                                        annotations, categories));
    }

    ImportReport import(const std::string& folder = "source", const std::string& kind = "") {
        const Source source = readSource(path(folder));
        return importSource(project, source, {chooseKind(source, kind, "").value_or("none chosen")});
    }
    [[nodiscard]] PhotoRecord record(const std::string& name) const {
        for (const PhotoRecord& photo : project.photos(Collection::Dataset)) {
            if (photo.file.name == name) {
                return photo;
            }
        }
        return {};
    }
    [[nodiscard]] Marks marks(const std::string& name) const { return flatten(project.labels(record(name).id).chains); }

private:
    test::Scratch m_scratch;
    uint64_t m_seed = 0;

public:
    Project project = Project::openOrCreate(path("project"));
};

Marks box(double x, double y, double w, double h) {
    return {{.centre = {x + w / 2, y + h / 2}, .w = w, .h = h}};
}

constexpr const char* imageA = R"({"id": 1, "file_name": "a.jpg", "width": 320, "height": 240})";
constexpr const char* boxOnA = R"({"id": 1, "image_id": 1, "category_id": 1, "bbox": [10, 20, 8, 6]})";

std::string voc(const std::string& name, const std::string& corners) {
    return "<annotation><filename>" + name +
           "</filename><size><width>0</width></size><object><name>handle</name><bndbox>" + corners +
           "</bndbox><part><bndbox><xmin>0</xmin></bndbox></part></object></annotation>";
}

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT

private slots:
    void roundTrips_data() {
        QTest::addColumn<std::string>("format");
        for (const char* name : {"coco", "yolo", "voc", "labelme", "cvat", "odvg"}) {
            QTest::newRow(name) << std::string(name);
        }
    }

    void roundTrips() {
        QFETCH(const std::string, format);
        Trial from;
        Chains chains{test::row({3.0, 30.456}, {11.111, 2}, 9), test::row({200.5, 200.25}, {-9, 0}, 4)};
        std::swap(chains[0][2], chains[0][3]);
        const std::map<std::string, Split> splits{{"ø & <a>.png", Split::Train},
                                                  {"b.v2.JPG", Split::Val},
                                                  {"c.jpg", Split::Test},
                                                  {"empty.jpg", Split::None}};
        for (const auto& [name, split] : splits) {
            from.photo(name);
        }
        from.photo("unlabelled.jpg");
        from.import();
        setCaption(from.project, "book: \"spine\"");
        for (const auto& [name, split] : splits) {
            from.project.saveLabels(from.record(name).id, {name == "empty.jpg" ? Chains{} : chains, true}, "someone",
                                    "Approve");
            from.project.setSplit(from.record(name).id, split);
        }
        Trial to;
        QCOMPARE(exportDataset(from.project, to.path("source"), formatNamed(format)).unapproved, 1);
        const ImportReport report = to.import();
        QCOMPARE(report.problems, std::vector<std::string>{});
        QCOMPARE(report.added, 4);
        QCOMPARE(captionOf(to.project), "book: \"spine\"");
        const auto fromLeft = [](Marks marks) {
            std::ranges::sort(marks, {}, [](const Mark& mark) { return mark.centre.x; });
            return marks;
        };
        for (const auto& [name, split] : splits) {
            QCOMPARE(to.record(name).status, Status::Approved);
            QCOMPARE(to.record(name).split, split);
            QVERIFY(largestDifference(fromLeft(to.marks(name)), fromLeft(from.marks(name))) < 0.01);
        }
        QVERIFY(format != "coco" || largestDifference(to.marks("c.jpg"), flatten(chains)) < 1e-9);
    }

    void findsTheFrameOfATurnedPhotoFromItsDeclaredSize() {
        Trial trial;
        trial.file("a.jpg", test::jpegWithExif(test::picture(1), 6));
        trial.file("b.jpg", test::jpegWithExif(test::picture(2), 6));
        trial.coco(std::string(imageA) + R"(, {"id": 2, "file_name": "b.jpg", "width": 240, "height": 320})",
                   std::string(boxOnA) + R"(, {"id": 2, "image_id": 2, "category_id": 1, "bbox": [10, 20, 8, 6]})");
        QVERIFY(trial.import().notes.empty());
        QCOMPARE(trial.marks("a.jpg"), box(240 - 26, 10, 6, 8));
        QCOMPARE(trial.marks("b.jpg"), box(10, 20, 8, 6));
    }

    void ignoresRoboflowsUnusedParentButNotAClassWithIdZero() {
        Trial trial;
        trial.photo("a.jpg");
        trial.coco(imageA, R"({"id": 0, "image_id": 1, "category_id": 0, "bbox": [10, 20, 8, 6]})",
                   R"({"id": 5, "name": "tools"}, {"id": 0, "name": "handle", "supercategory": "tools"})");
        QCOMPARE(kindsIn(readSource(trial.path("source"))), std::vector<std::string>{"handle"});
        QCOMPARE(trial.import().marks, 1);
        exportDataset(trial.project, trial.path("out"), formatNamed("coco"));
        const Json written = Json::parse(readFile(trial.path("out/unsplit/_annotations.coco.json")));
        QVERIFY(written.contains("licenses"));
        for (const char* list : {"images", "annotations", "categories"}) {
            QCOMPARE(written.at(list).at(0).at("id"), 1);
        }
    }

    void asksWhichOfSeveralClassesToTake() {
        Trial trial;
        trial.photo("a.jpg");
        trial.coco(imageA, std::string(boxOnA) + R"(, {"image_id": 1, "category_id": 2, "bbox": [50, 50, 9, 9]})",
                   R"({"id": 1, "name": "Handle"}, {"id": 2, "name": "tip"})");
        QVERIFY(!chooseKind(readSource(trial.path("source")), "", ""));
        trial.import("source", "handle ");
        QCOMPARE(trial.marks("a.jpg"), box(10, 20, 8, 6));
    }

    void takesTextIdsQuotedNumbersWindowsPathsAndNoSize() {
        Trial trial;
        trial.photo("billeder på bordet/A.JPG");
        trial.coco(R"({"id": "7", "file_name": "C:\\Users\\me\\billeder på bordet\\a.jpg", "width": 0})",
                   R"({"id": "x", "image_id": 7, "category_id": "1", "bbox": ["10", "20.0", 8, "6e0"]})");
        QVERIFY(trial.import().problems.empty());
        QCOMPARE(trial.marks("A.JPG"), box(10, 20, 8, 6));
        QCOMPARE(trial.record("A.JPG").file.width, 320);
    }

    void leavesAPhotoUnlabelledIfOneOfItsBoxesIsBroken() {
        Trial trial;
        trial.photo("a.jpg");
        trial.coco(imageA,
                   std::string(boxOnA) + R"(, {"id": 42, "image_id": 1, "category_id": 1, "bbox": [1, "NaN", 3, 4]})");
        VERIFY_HOLDS(trial.import().problems.at(0), "annotation 42: \"NaN\" is not a finite number");
        QCOMPARE(trial.record("a.jpg").status, Status::Unlabelled);
    }

    void reportsADeclaredSizeThatIsWrong() {
        Trial trial;
        trial.photo("a.jpg");
        trial.coco(R"({"id": 1, "file_name": "a.jpg", "width": 640, "height": 480})",
                   R"({"image_id": 1, "category_id": 1, "bbox": [600, 400, 20, 10]})");
        const ImportReport report = trial.import();
        VERIFY_HOLDS(*report.notes.begin(), "640 × 480, but it is 320 × 240");
        QCOMPARE(trial.marks("a.jpg"), box(300, 200, 10, 5));
    }

    void neverReadsOutsideTheSource() {
        Trial trial;
        savePhoto(trial.path("private.jpg"), test::picture(9));
        trial.photo("a.jpg");
        trial.coco(R"({"id": 1, "file_name": "../private.jpg"})", boxOnA);
        VERIFY_HOLDS(trial.import().problems.at(0), "\"../private.jpg\" is not in");
        QCOMPARE(trial.project.photos(Collection::Dataset).size(), 1);
    }

    void leavesOutCrowdsAndCountGdExemplars() {
        Trial trial;
        trial.photo("a.jpg");
        std::string annotations = R"({"image_id": 1, "category_id": 1, "iscrowd": 1, "bbox": [0, 0, 99, 99]})";
        for (int i = 0; i < 7; ++i) {
            annotations +=
                std::format(R"(, {{"image_id": 1, "category_id": 1, "bbox": [{}, 9, {}, 2]}})", 10 * i, i < 4 ? 2 : 12);
        }
        trial.coco(imageA, annotations);
        QCOMPARE(trial.import().marks, 4);
    }

    void keepsPhotosWithOneStemApart() {
        Trial trial;
        trial.photo("a.jpg");
        trial.photo("a.png");
        trial.coco(std::string(imageA) + R"(, {"id": 2, "file_name": "a.png"})", boxOnA);
        trial.import();
        QCOMPARE(trial.record("a.jpg").marks, 1);
        QCOMPARE(trial.record("a.png").marks, 0);
        exportDataset(trial.project, trial.path("out"), formatNamed("yolo"));
        QVERIFY(fs::exists(trial.path("out/unsplit/images/a_2.png")));
        QCOMPARE(readFile(trial.path("out/unsplit/labels/a_2.txt")), "");
        trial.file("a.txt", "0 0.5 0.5 0.1 0.1");
        VERIFY_HOLDS(trial.import().problems.at(0), "could belong to a.jpg or a.png");
    }

    void readsYoloRowByRowAndTellsEmptyFromMissing() {
        Trial trial;
        for (const char* name : {"valid/images/a.jpg", "valid/images/none.jpg", "valid/images/unknown.jpg"}) {
            trial.photo(name);
        }
        trial.file("data.yaml",
                   "train: ../train/images\nval: ../valid/images\nnames: [tip, handle]\ndownload: rm -rf x\n");
        trial.file("valid/labels/a.txt",
                   "\xEF\xBB\xBF"
                   "1 0.25 0.25 0.1 0.1 0.87\r\n\r\n1 0.5 0.5 0.75 0.5 0.75 0.75\r\n1 0.25 0.25 0.1 0.1 0.87\r\n");
        trial.file("valid/labels/none.txt", "");
        trial.import();
        QCOMPARE(captionOf(trial.project), "handle");
        QVERIFY(largestDifference(trial.marks("a.jpg"), {box(64, 48, 32, 24)[0], box(160, 120, 80, 60)[0]}) < 1e-9);
        QCOMPARE(trial.record("a.jpg").split, Split::Val);
        QCOMPARE(trial.record("none.jpg").status, Status::Approved);
        QCOMPARE(trial.record("unknown.jpg").status, Status::Unlabelled);
    }

    void readsYoloAsSpreadsheetsSaveIt() {
        for (const char* text : {"class x y w h\n0 0,25 0,25 0,1 0,1", "0,0.25,0.25,0.1,0.1\r",
                                 "0;0,25;0,25;0,1;0,1\n;;;;\n", "0.0\t.25\t2.5E-1\t0.1\t0.1 "}) {
            Trial trial;
            trial.photo("a.jpg");
            trial.file("A.TXT", text);
            trial.import();
            QVERIFY2(largestDifference(trial.marks("a.jpg"), box(64, 48, 32, 24)) < 1e-9, text);
        }
    }

    void numbersVocPixelsFromOneUnlessTheSetHoldsAZero() {
        Trial trial;
        trial.photo("JPEGImages/a.jpg");
        trial.file("Annotations/a.xml",
                   voc("old name.png", "<xmin>11</xmin><ymin>21</ymin><xmax>18</xmax><ymax>26</ymax>"));
        trial.file("ImageSets/Main/test.txt", "a\r\n");
        trial.import();
        QCOMPARE(trial.marks("a.jpg"), box(10, 20, 8, 6));
        QCOMPARE(trial.record("a.jpg").split, Split::Test);
        trial.photo("JPEGImages/b.jpg");
        trial.file("Annotations/b.xml", voc("b.jpg", "<xmin>0</xmin><ymin>21</ymin><xmax>18</xmax><ymax>26</ymax>"));
        trial.import();
        QCOMPARE(trial.marks("b.jpg"), box(0, 21, 18, 5));
    }

    void readsLabelMeWithThePhotoInside() {
        Trial trial;
        const std::string photo = encodePhoto(test::picture(1), ".png");
        trial.file(
            "a.json",
            Json{{"imagePath", "..\\gone\\a.png"},
                 {"imageData", QByteArray::fromStdString(photo).toBase64().toStdString()},
                 {"shapes", {{{"label", "handle"}, {"shape_type", "rectangle"}, {"points", {{18, 26}, {10, 20}}}}}}}
                .dump());
        trial.import();
        QCOMPARE(trial.marks("a.png"), box(10, 20, 8, 6));
        QCOMPARE(trial.record("a.png").file.hash, contentHash(photo));
    }

    void refusesCvatVideos() {
        Trial trial;
        trial.file("annotations.xml", "<annotations><track id='0'/></annotations>");
        VERIFY_HOLDS(test::errorOf([&] { trial.import(); }), "video export");
    }

    void keepsNamesAsTextInCsv() {
        Trial trial;
        trial.photo("=1+1,\"x\".jpg");
        trial.file("=1+1,\"x\".txt", "0 0.25 0.25 0.1 0.1");
        trial.import();
        exportDataset(trial.project, trial.path("out"), formatNamed("csv"));
        VERIFY_HOLDS(readFile(trial.path("out/marks.csv")),
                     "\r\n\"'=1+1,\"\"x\"\".jpg\",unsplit,320,240,1,1,1,80.000,60.000,32.000,24.000\r\n");
        VERIFY_HOLDS(test::errorOf([&] { exportDataset(trial.project, trial.path("out"), formatNamed("coco")); }),
                     "new or empty folder");
    }
};

QTEST_APPLESS_MAIN(FormatsTest)
#include "formats_test.moc"
