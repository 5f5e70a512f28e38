#include "tests/support/window_support.h"
#include "widgets/common/convert.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QDialog>

#include <format>

using namespace chainlook;
using test::Driver;

namespace {

/// Twelve photos, of which photo i has i marks; the last three are for testing, and the very last copies the first.
void writeSource(const fs::path& folder) {
    for (int i = 0; i < 12; ++i) {
        const fs::path split = folder / (i < 9 ? "train" : "test");
        savePhoto(split / std::format("tray{:02}.{}", i, i == 11 ? "png" : "jpg"), test::picture(i % 11));
        std::string rows;
        for (int k = 0; k < i; ++k) {
            rows += std::format("0 {} 0.5 0.03 0.04\n", i == 5 && k == 4 ? 1.2 : 0.1 + 0.06 * k);
        }
        writeFile(split / std::format("tray{:02}.txt", i), rows, false);
    }
}

/// A window in Dataset, onto which that source was dropped.
class Curating : public test::Scratch, public Driver {
public:
    Curating() : Driver(*this / "p") {
        writeSource(*this / "source");
        keys("Ctrl+3");
        dropFile(*this / "source");
        if (!QTest::qWaitFor([this] { return window().dataset().findChild<QTabWidget*>()->isVisible(); }, 30'000)) {
            throw std::runtime_error("nothing was imported");
        }
        reactivate();
    }

    int64_t photosIn(Split split) {
        return std::ranges::count(project().photos(Collection::Dataset), split, &PhotoRecord::split);
    }
};

/// Fills in the next dialog that opens, and accepts it.
void answerDialog(const std::function<void(QWidget&)>& fill) {
    QTimer::singleShot(10, [fill] {
        if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
            fill(*dialog);
            dialog->accept();
        } else {
            answerDialog(fill);
        }
    });
}

} // namespace

class DatasetTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { test::prepareApplication(); }

    void searchesFiltersAndSorts() {
        Curating user;
        QAbstractItemModel* shown = user.find<PhotoGrid>().model();
        const QAbstractItemModelTester tester(shown);
        QCOMPARE(shown->rowCount(), 12);
        QTRY_VERIFY(!shown->index(0, 0).data(Qt::DecorationRole).isNull());
        user.find<QComboBox>("Order").setCurrentText("Most marks first");
        user.find<QComboBox>("Split").setCurrentText("train");
        user.find<QSpinBox>("Fewest marks").setValue(4);
        QCOMPARE(shown->rowCount(), 5);
        QCOMPARE(shown->index(0, 0).data(), "tray08.jpg");
        QTest::keyClicks(&user.find<QLineEdit>("Search"), "Y06");
        QCOMPARE(shown->rowCount(), 1);
        user.find<QComboBox>("Status").setCurrentText("Unlabelled");
        QCOMPARE(shown->rowCount(), 0);
    }

    void movesAndRemovesInBulkWithUndo() {
        Curating user;
        auto& grid = user.find<PhotoGrid>();
        const auto clickCard = [&](int row, Qt::KeyboardModifiers modifiers) {
            QTest::mouseClick(grid.viewport(), Qt::LeftButton, modifiers,
                              grid.visualRect(grid.model()->index(row, 0)).center());
        };
        clickCard(3, {});
        clickCard(4, Qt::ControlModifier);
        user.keys("Alt+2");
        QCOMPARE(user.photosIn(Split::Val), 2);
        clickCard(3, {});
        user.keys("Del");
        QCOMPARE(grid.model()->rowCount(), 11);
        user.keys("Ctrl+Z");
        QCOMPARE(user.photosIn(Split::Val), 2);
        user.keys("Ctrl+Z");
        QCOMPARE(user.photosIn(Split::Val), 0);
    }

    void findsALeakMendsItAndSplitsAnew() {
        Curating user;
        user.keys("Ctrl+K");
        QTRY_VERIFY(user.find<QLabel>("leak verdict").text().startsWith("1 leak."));
        QCOMPARE(user.find<QListWidget>("leaks").item(0)->text(),
                 "test: tray11.png\ntrain: tray00.jpg\ncopies of one photo");
        user.reactivate();
        user.keys("Ctrl+Shift+K");
        QCOMPARE(user.photosIn(Split::Test), 2);
        QVERIFY(user.find<QLabel>("leak verdict").text().startsWith("No leaks"));

        const QAbstractItemModel* tested = user.find<SplitColumn>("test").grid().model();
        Driver::drop(user.find<SplitColumn>("val"),
                     *std::unique_ptr<QMimeData>(tested->mimeData({tested->index(0, 0)})));
        QCOMPARE(user.photosIn(Split::Val), 1);

        answerDialog([](QWidget& dialog) { dialog.findChild<QSpinBox*>("Test share")->setValue(0); });
        user.keys("Ctrl+Shift+S");
        QCOMPARE(user.photosIn(Split::Test), 0);
        QCOMPARE(user.photosIn(Split::Val), 2);
    }

    void leadsFromAFindingToItsMark() {
        Curating user;
        user.keys("Ctrl+L");
        auto& findings = user.find<QListWidget>("findings");
        QTRY_COMPARE(findings.count(), 1);
        findings.setCurrentRow(0);
        QTest::keyClick(&findings, Qt::Key_Return);
        QVERIFY(user.settle());
        QCOMPARE(user.editor().document()->photo().file.name, "tray05.jpg");
        QCOMPARE(user.editor().document()->selection().size(), 1);
    }

    void exportsFromTheWindow() {
        Curating user;
        answerDialog([&](QWidget& dialog) {
            dialog.findChild<QLineEdit*>("New folder")->setText(toQt((user / "out").native()));
        });
        user.keys("Ctrl+E");
        QTRY_VERIFY(fs::exists(user / "out/test/_annotations.coco.json"));
        QVERIFY(fs::exists(user / "out/train/tray03.jpg"));
    }
};

QTEST_MAIN(DatasetTest)
#include "dataset_test.moc"
