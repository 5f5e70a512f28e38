#include "dataset/geometry/duplicates.h"
#include "dataset/geometry/rings.h"
#include "dataset/photos/photo.h"
#include "tests/support/programs.h"
#include "tests/support/window_support.h"
#include "widgets/common/convert.h"
#include "widgets/common/parts.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QListWidget>
#include <QRadioButton>
#include <QSettings>
#include <QTextBrowser>
#include <opencv2/videoio.hpp>

#include <csignal>
#include <opencv2/imgproc.hpp>

using namespace chainlook;
using test::Driver;

namespace {

/// Drops another photo of a rendered tray, and corrects it until it has `marks` marks.
void countTray(Driver& user, const fs::path& file, double size, int marks) {
    cv::Mat photo;
    cv::resize(loadPhoto(test::sourceFolder() / "tests/fixtures/long_row.jpg"), photo, {}, size, size);
    writeFile(file, test::jpegWithExif(photo, 1));
    user.dropFile(file);
    QTRY_VERIFY(user.editor().document() != nullptr && user.editor().document()->photo().file.name == file.filename());
    QVERIFY(user.settle());
    user.keys("Z");
    for (int tries = 0; tries < 40 && countMarks(user.chains()) != marks; ++tries) {
        const Chain row = user.longestChain();
        if (countMarks(user.chains()) > marks) {
            user.click(row.back().centre, Qt::RightButton);
        } else {
            // A ring that was missed leaves a wide gap.
            const auto gapAfter = [&](size_t i) {
                return std::abs(dot(row[i + 1].centre - row[i].centre, chainDirection(row, i, 3)));
            };
            const size_t widest = std::ranges::max(std::views::iota(size_t{0}, row.size() - 1), {}, gapAfter);
            user.click(midpoint(row[widest].centre, row[widest + 1].centre));
        }
    }
    QCOMPARE(user.shownCount(), QString::number(marks));
    user.keys("F");
}

void sign(Driver& user, const char* verb = "Sign") {
    if (auto* query = QApplication::activeModalWidget()->findChild<QCheckBox*>()) {
        query->setChecked(true);
    }
    user.fill({{"First counter", "Scrub nurse"}, {"Second counter", "Circulating nurse"}});
    user.press(verb);
}

QString verdict(Driver& user) {
    return user.find<QLabel>("verdict").text();
}

} // namespace

class CaseTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { test::prepareApplication(); }
    void init() { QSettings().clear(); }

    void aWholeCaseFromTheFirstPhotoToTheExport() {
        const test::Scratch scratch;
        Driver user(scratch / "p");
        user.shoot("empty");
        user.keys("Ctrl+N");
        QTRY_VERIFY(user.find<QWidget>("Reference").hasFocus());
        user.fill({{"Reference", "OR3-0142"}});
        user.press("Start");
        writeFile(scratch / "sheet.csv", "Major tray;\nItem;Qty\nKelly clamp;12\nOther ringed;31\nScalpel handle;2\n");
        user.chooseNextFile(scratch / "sheet.csv");
        user.keys("Ctrl+I");
        user.shoot("sheet");
        user.press("Use this sheet");
        countTray(user, scratch / "initial.jpg", 1, 43);
        QCOMPARE(verdict(user), "⚠ 2 MISSING");
        user.keys("Ctrl+L");
        user.fill({{"Item", "Scalpel handle"}, {"Seen, in no photo", "2"}});
        user.shoot("line");
        user.press("Save");
        user.keys("T");
        user.fill({{"Last mark", "12"}});
        user.press("Assign");
        QCOMPARE(verdict(user), "✓ The numbers agree");
        user.keys("G");
        user.shoot("check");
        user.keys("Esc, Ctrl+Return");
        user.fill({{"First counter", "Scrub nurse"}, {"Second counter", "scrub  NURSE"}});
        user.press("Sign");
        QCOMPARE(user.find<QLabel>("problem").text(), "Two different people must sign.");
        user.shoot("sign");
        sign(user);

        user.keys("Alt+2, Ctrl+L");
        user.fill({{"Item", "Ringed instruments"}, {"Seen, in no photo", "2"}});
        user.press("Save");
        user.keys("Ctrl+Return");
        sign(user);

        user.dropFile(scratch / "initial.jpg");
        QTRY_VERIFY(user.errors().find("counts once in a case") != std::string::npos);
        user.find<Banner>().dismiss();
        countTray(user, scratch / "closing.jpg", 0.95, 44);
        user.keys("Ctrl+L");
        user.fill({{"Item", "Scalpel handle"}, {"Seen, in no photo", "2"}});
        user.press("Save");
        QCOMPARE(verdict(user), "⚠ 1 MISSING");
        user.shoot("case");
        user.keys("Ctrl+Return");
        user.fill({{"Your name", "Circulating nurse"}});
        user.press("Surgeon told");
        QCOMPARE(user.find<QListWidget>("log").count(), 2);
        user.shoot("log");
        user.press("Sign with the difference…");
        sign(user, "Sign with the difference");
        user.keys("Ctrl+Shift+Return");
        QVERIFY(!user.find<QRadioButton>("correct").isEnabled() && !user.find<QRadioButton>("resolved").isEnabled());
        user.shoot("close");
        user.press("Cancel");

        user.keys("Ctrl+D");
        user.fill({{"Your name", "Circulating nurse"}, {"Note", "under the drapes"}});
        user.press("Found");
        user.press("Close");
        countTray(user, scratch / "final.jpg", 1.05, 44);
        user.keys("Ctrl+L");
        user.fill({{"Item", "Ringed instruments"}, {"Elsewhere", "1"}, {"Where", "Off the field"}});
        user.press("Save");
        user.keys("Ctrl+L");
        user.fill({{"Item", "Scalpel handle"}, {"Seen, in no photo", "2"}});
        user.press("Save");
        QCOMPARE(verdict(user), "✓ The numbers agree");
        user.keys("Ctrl+Return");
        sign(user);
        user.keys("Ctrl+Shift+Return");
        user.fill({{"Reason", "Found under the <drapes>"}, {"Your name", "Circulating nurse"}});
        user.press("Close the case");
        QCOMPARE(user.find<QLabel>("case").text(), "OR3-0142, closed as resolved");
        user.shoot("closed");

        user.keys("Ctrl+R");
        QTRY_VERIFY_WITH_TIMEOUT(user.find<QTextBrowser>().toPlainText().contains("Found under the <drapes>"), 20'000);
        user.shoot("record");
        user.chooseNextFile(scratch / "");
        user.press("Export…");
        const fs::path exported = scratch / "case-OR3-0142";
        QTRY_VERIFY_WITH_TIMEOUT(fs::exists(exported / "photos") &&
                                     std::distance(fs::directory_iterator(exported / "photos"), {}) == 3,
                                 30'000);
        QThreadPool::globalInstance()->waitForDone();
        QVERIFY(readFile(exported / "case.pdf").starts_with("%PDF"));
        for (const fs::directory_entry& file : fs::recursive_directory_iterator(exported)) {
            QVERIFY(file.is_directory() || readFile(file).find("GPS SECRET") == std::string::npos);
        }
        const Json record = Json::parse(readFile(exported / "case.json"));
        std::vector<Json> differences;
        for (const Json& count : record.at("counts")) {
            differences.push_back(count.at("balance").at(0).at("difference"));
        }
        QCOMPARE(Json(differences).dump(), "[0,null,-1,0]");
        VERIFY_HOLDS(readFile(exported / "case.csv"), R"("line","final",,"Ringed instruments",45,44,1,0,)");
        Driver::keep(exported);

        user.keys("Ctrl+Shift+W, Ctrl+F");
        QTRY_COMPARE(user.find<QTableWidget>().rowCount(), 1);
        user.shoot("cases");
        user.fill({{"Search", "unresolved"}});
        QCOMPARE(user.find<QTableWidget>().rowCount(), 0);
        user.fill({{"Search", "scrub 0142"}});
        user.press("Open");
        user.keys("Ctrl+Shift+Del");
        user.fill({{"Reason", "Retention"}, {"Your name", "Manager"}});
        user.press("Delete the photos");
        QVERIFY(fs::is_empty(scratch / "p/photos") && user.project().photos(Collection::Dataset).empty());
        QCOMPARE(user.errors(), "");
        VERIFY_HOLDS(test::program({"verify", scratch / "p"}).out, "Sound: checked 12 records and 0 photos; 3 purged");
        QCOMPARE(
            test::program({"cases", scratch / "p", "--json", "--export", scratch / "again"}).lines().at(0).at("state"),
            "resolved");
    }

    void theGuidedCheckTakesDoubtsFirstAndOneTapEdits() {
        const test::Scratch scratch;
        Driver user(scratch / "p");
        user.keys("Ctrl+T");
        QVERIFY(user.settle());
        const Chain row = user.longestChain();
        const int count = countMarks(user.chains());
        Chains lacking = user.chains();
        for (Chain& chain : lacking) {
            std::erase(chain, row[7]);
        }
        user.project().saveProposal(1, {lacking, {{Doubt::Kind::Gap, row[7].centre, ringOf(row[7]).width}}}, "a model",
                                    0.5);
        emit user.window().bench().photoChanged(1);
        user.keys("G");
        const auto prompt = [&] { return user.find<QLabel>("prompt").text(); };
        QVERIFY(prompt().contains("Doubt 1 of 1"));
        user.shoot("doubt");
        user.keys("X, Space, Down, Down");
        QVERIFY2(prompt().startsWith(QString("Mark 10 of %1").arg(count)), qPrintable(prompt()));
        auto& strips = user.find<RowStrips>();
        const QPoint ring = strips.toWidget(row[3].centre).toPoint();
        QTest::mouseClick(&strips, Qt::LeftButton, {}, ring + QPoint(12, 20));
        QCOMPARE(user.shownCount(), QString::number(count - 1));
        QPointingDevice* finger = QTest::createTouchDevice();
        QTest::touchEvent(user.window().windowHandle(), finger).press(0, strips.mapTo(&user.window(), ring));
        QTest::touchEvent(user.window().windowHandle(), finger).release(0, strips.mapTo(&user.window(), ring));
        QTRY_COMPARE(user.shownCount(), QString::number(count));
        QVERIFY(separation(row[3], user.longestChain()[3]) < 1);
        user.keys("Ctrl+Z");
        QCOMPARE(user.shownCount(), QString::number(count - 1));
        for (int step = 0; step < count && strips.isVisible(); ++step) {
            user.keys("Down");
        }
        QVERIFY(user.editor().isVisible());
    }

    void hidesTheModelsCountUntilOneIsEntered() {
        const test::Scratch scratch;
        {
            Driver user(scratch / "p");
            user.keys("Ctrl+B, Ctrl+T");
            QTRY_VERIFY_WITH_TIMEOUT(!user.project().photos(Collection::Clinical).empty() && user.project().proposal(1),
                                     30'000);
            QVERIFY_THROWS_EXCEPTION(std::runtime_error, user.shownCount());
        }
        Driver user(scratch / "p");
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, user.shownCount());
        QTest::keyClicks(&user.find<QSpinBox>("ownCount"), "7");
        user.shoot("own");
        QTest::keyClick(&user.find<QSpinBox>("ownCount"), Qt::Key_Return);
        QVERIFY(user.settle());
        QVERIFY(user.shownCount().toInt() > 20);
        QCOMPARE(user.project().photo(1).ownCount, 7);
    }

    void takesWholeNewPhotosFromAWatchedFolder() {
        const test::Scratch scratch;
        savePhoto(scratch / "sync/old.jpg", test::picture(1));
        Driver user(scratch / "p");
        user.chooseNextFile(scratch / "sync");
        user.keys("Ctrl+Shift+F");
        QTest::qWait(500);
        const std::string bytes = encodePhoto(test::picture(2), ".jpg");
        writeFile(scratch / "sync/today/new.jpg", bytes.substr(0, bytes.size() * 9 / 10));
        QTest::qWait(1600);
        QVERIFY(user.project().photos(Collection::Clinical).empty());
        writeFile(scratch / "sync/today/new.jpg", bytes);
        QVERIFY(user.settle());
        QCOMPARE(user.project().photos(Collection::Clinical).size(), 1);
        QCOMPARE(user.editor().document()->photo().file.hash, contentHash(bytes));
        QCOMPARE(user.errors(), "");
    }

    void previewsACameraAndCountsItsFrame() {
        const test::Scratch scratch;
        const cv::Mat tray = loadPhoto(resourcePath("sample_tray.jpg"));
        cv::VideoWriter video((scratch / "camera.avi").string(), cv::CAP_OPENCV_MJPEG,
                              cv::VideoWriter::fourcc('M', 'J', 'P', 'G'), 10, tray.size());
        video.write(tray);
        video.write(tray * 0.9);
        video.release();
        Driver user(scratch / "p");
        qputenv("CHAINLOOK_CAMERA", (scratch / "unplugged").c_str());
        user.keys("Ctrl+Shift+C");
        QTRY_VERIFY_WITH_TIMEOUT(user.find<QLabel>("preview").text().contains("gives no picture"), 20'000);
        user.press("Cancel");
        qputenv("CHAINLOOK_CAMERA", (scratch / "camera.avi").c_str());
        user.keys("Ctrl+Shift+C");
        const QLabel& preview = user.find<QLabel>("preview");
        QTRY_VERIFY_WITH_TIMEOUT(!preview.pixmap().isNull(), 20'000);
        const QImage first = preview.pixmap().toImage();
        QTRY_VERIFY(preview.pixmap().toImage() != first);
        user.shoot("camera");
        user.press("Take photo");
        QVERIFY(user.settle());
        QVERIFY(user.shownCount().toInt() > 20);
    }

    void outlivesItsWorkerWhichStartsAgain() {
        const test::Scratch scratch;
        Driver user(scratch / "p");
        user.keys("Ctrl+T");
        QVERIFY(user.settle());
        const int count = user.shownCount().toInt();
        const WorkerClient& worker = user.window().bench().worker();
        const qint64 first = worker.processId();
        QVERIFY(first > 0);
        ::kill(static_cast<pid_t>(first), SIGKILL);
        user.click({60, 60});
        QCOMPARE(user.shownCount().toInt(), count + 1);
        QTRY_VERIFY(worker.processId() > 0 && worker.processId() != first);
    }
};

QTEST_MAIN(CaseTest)
#include "case_test.moc"
