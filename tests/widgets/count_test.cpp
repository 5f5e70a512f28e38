#include "tests/support/window_support.h"
#include "widgets/common/convert.h"

#include <QApplication>
#include <QClipboard>
#include <QMenuBar>

using namespace chainlook;
using test::Driver;

class CountTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { test::prepareApplication(); }

    void countsTheSampleAndKeepsCorrections() {
        const test::Scratch scratch;
        Chains corrected;
        {
            Driver user(scratch / "p");
            QCOMPARE(user.action("Open photo…").isEnabled(), true);
            user.keys("Ctrl+T");
            QVERIFY(user.settle());
            const Chains proposed = user.chains();
            const int count = countMarks(proposed);
            QVERIFY(count > 20);
            QCOMPARE(user.shownCount(), QString::number(count));

            const Chain row = user.longestChain();
            const Point between = midpoint(row[4].centre, row[5].centre);
            user.click(row[4].centre, Qt::RightButton);
            user.click(row[5].centre);
            user.keys("Del");
            QCOMPARE(user.shownCount(), QString::number(count - 2));
            user.click(between);
            QCOMPARE(user.shownCount(), QString::number(count - 1));
            QVERIFY(distance(user.longestChain()[4].centre, between) < 1.5);
            user.drag({between, row[4].centre});
            QVERIFY(distance(user.longestChain()[4].centre, row[4].centre) < 2);
            corrected = user.chains();

            user.keys("Ctrl+Z, Ctrl+Z, Ctrl+Z, Ctrl+Z");
            QCOMPARE(user.chains(), proposed);
            user.keys("Ctrl+Y, Ctrl+Y, Ctrl+Y, Ctrl+Y");
            QCOMPARE(Project::open(scratch / "p").labels(1).chains, corrected);
            user.keys("F5");
            QVERIFY(user.settle());
            QCOMPARE(user.chains(), corrected);
            QCOMPARE(user.errors(), "");
        }
        Driver again(scratch / "p");
        QVERIFY(again.settle());
        QCOMPARE(again.chains(), corrected);
        QVERIFY(again.project().photos(Collection::Dataset).empty());
        again.keys("Ctrl+Shift+L");
        QCOMPARE(again.project().photos(Collection::Dataset).at(0).marks, countMarks(corrected));
    }

    void takesPastedAndDroppedPhotosAndNamesBadOnes() {
        const test::Scratch scratch;
        Driver user(scratch / "p");
        QApplication::clipboard()->setImage(toQt(test::picture(1)));
        user.keys("Ctrl+V");
        QVERIFY(user.settle());
        QCOMPARE(user.editor().document()->photo().file.width, 320);
        savePhoto(scratch / "photos/b.jpg", test::picture(2, {400, 300}));
        writeFile(scratch / "photos/<b>a.jpg", "not a photo");
        user.dropFile(scratch / "photos");
        QTRY_COMPARE(user.editor().document()->photo().file.name, "b.jpg");
        VERIFY_HOLDS(user.errors(), "<b>a.jpg: not a JPEG");
        QCOMPARE(user.project().photos(Collection::Clinical).size(), 2);
    }

    void zoomsAboutThePointerAndPans() {
        const test::Scratch scratch;
        Driver user(scratch / "p");
        user.keys("Ctrl+T");
        QVERIFY(user.settle());
        Canvas& canvas = user.editor().canvas();
        const Viewport before = canvas.view();
        QWheelEvent wheel({300, 200}, {}, {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&canvas, &wheel);
        QVERIFY(canvas.view().scale > 1.3 * before.scale);
        QVERIFY(distance(canvas.view().toPhoto({300, 200}), before.toPhoto({300, 200})) < 1e-6);
        const Viewport zoomed = canvas.view();
        user.drag({zoomed.toPhoto({10, 10}), zoomed.toPhoto({60, 40})});
        QVERIFY(distance(canvas.view().offset, zoomed.offset + Point{50, 30}) < 1e-6);
        QCOMPARE(user.editor().document()->photo().status, Status::Proposed);
    }

    void marksByHandWithoutAModel() {
        const test::Scratch scratch;
        Driver user(scratch / "p", scratch / "no model");
        user.keys("Ctrl+T");
        QVERIFY(user.settle());
        VERIFY_HOLDS(user.errors(), "no model: No such file");
        QCOMPARE(user.shownCount(), "–");
        user.click({300, 300});
        QCOMPARE(user.shownCount(), "1");
    }

    void showsAnEditThatCannotBeSavedAsAnErrorOnly() {
        const test::Scratch scratch;
        Driver user(scratch / "p");
        user.keys("Ctrl+T");
        QVERIFY(user.settle());
        const Chains before = user.chains();
        Database(scratch / "p/chainlook.sqlite")
            .runScript(
                "CREATE TRIGGER full BEFORE INSERT ON versions BEGIN SELECT RAISE(ABORT, 'the disk is full'); END");
        user.click(before[0][0].centre, Qt::RightButton);
        VERIFY_HOLDS(user.errors(), "the disk is full");
        QCOMPARE(user.chains(), before);
    }

    void everyActionHasAMenuEntryAShortcutOfItsOwnAndATooltip() {
        const test::Scratch scratch;
        Driver user(scratch / "p");
        for (const char* workspace : {"Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+5"}) {
            user.keys(workspace);
            QSet<QKeySequence> taken;
            for (const QAction* menu : user.window().menuBar()->actions()) {
                for (const QAction* action : menu->menu()->actions()) {
                    QVERIFY2(action->isSeparator() || ((!taken.contains(action->shortcut()) || !action->isEnabled()) &&
                                                       action->toolTip().contains('(')),
                             qPrintable(action->text()));
                    taken << action->shortcut();
                }
            }
            QVERIFY(taken.size() > 15);
        }
    }
};

QTEST_MAIN(CountTest)
#include "count_test.moc"
