#include "tests/support/window_support.h"

#include <QListWidget>

using namespace chainlook;
using test::Driver;

namespace {

Chain proposedRow(int count, double size = 4) {
    Chain chain = test::row({200, 300}, {30, 0}, count);
    for (Mark& mark : chain) {
        mark = {.centre = mark.centre, .w = size, .h = size, .score = 0.9};
    }
    return chain;
}

/// A window in Label, on a project with one picture for each proposal.
class Labelling : private test::Scratch, public Driver {
public:
    explicit Labelling(const std::vector<Proposal>& proposals) : Driver(filled(*this / "p", proposals)) {
        keys("Ctrl+2");
        if (!settle()) {
            throw std::runtime_error("no photo opened");
        }
        keys("F");
    }

    PhotoId shown() { return editor().document()->photo().id; }

private:
    static fs::path filled(const fs::path& folder, const std::vector<Proposal>& proposals) {
        for (size_t i = 0; i < proposals.size(); ++i) {
            test::addPicture(folder, i, proposals[i]);
        }
        return folder;
    }
};

} // namespace

class LabelTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { test::prepareApplication(); }

    void offersTheMostDoubtfulFirstAndGoesOnAfterApproval() {
        const Doubt doubt{Doubt::Kind::Gap, {600, 100}, 10};
        Labelling user({{{proposedRow(3)}}, {{proposedRow(4)}, {doubt, doubt}}, {{}, {doubt}}});
        QCOMPARE(user.shown(), 2);
        user.keys("N");
        QVERIFY(distance(user.editor().canvas().view().toPhoto(QRectF(user.editor().canvas().rect()).center()),
                         doubt.at) < 1e-6);
        user.keys("Ctrl+Return");
        QVERIFY(user.settle());
        QCOMPARE(user.shown(), 3);
        user.keys("Ctrl+Return");
        QCOMPARE(user.shown(), 1);
        QCOMPARE(user.project().labels(3), (Labels{{}, true}));
        user.keys("A, A");
        QCOMPARE(user.shown(), 2);
        user.keys("Ctrl+Z");
        QCOMPARE(user.project().photo(2).status, Status::Edited);
        user.keys("D");
        QCOMPARE(user.shown(), 3);
    }

    void proposesAheadInTheBackground() {
        const test::Scratch scratch;
        for (const uint64_t seed : {1, 2, 3}) {
            test::addPicture(scratch / "p", seed, {});
        }
        Driver user(scratch / "p");
        user.keys("Ctrl+2");
        QTRY_COMPARE_WITH_TIMEOUT(user.project().photo(3).status, Status::Proposed, 60'000);
    }

    void clicksLandWhereMarksAreDrawn() {
        Labelling user({{{proposedRow(6)}}});
        user.click({262, 301});
        QCOMPARE(user.editor().document()->selection(), (Selection{{0, 2}}));
        user.click({380, 300});
        const Mark stamped = user.chains()[0].back();
        QVERIFY(distance(stamped.centre, {380, 300}) < 1 && stamped.w == 4 && stamped.h == 4);

        Canvas& canvas = user.editor().canvas();
        user.keys("Esc");
        const QImage shown = canvas.grab().toImage();
        QTest::keyPress(&canvas, Qt::Key_H);
        const QImage hidden = canvas.grab().toImage();
        QTest::keyRelease(&canvas, Qt::Key_H);
        QCOMPARE(canvas.grab().toImage(), shown);
        // The last mark's right rim is the rightmost thing drawn at its height, and its middle is left clear.
        const QPoint at = (canvas.view().toScreen(stamped.centre) * canvas.devicePixelRatio()).toPoint();
        int rim = shown.width() - 1;
        while (rim > 0 && shown.pixel(rim, at.y()) == hidden.pixel(rim, at.y())) {
            --rim;
        }
        QVERIFY(rim > at.x() && rim < at.x() + 7 * canvas.devicePixelRatio());
    }

    void drawsMovesAndResizesBoxes() {
        Labelling user({Proposal{}});
        const auto differenceFrom = [&](const Mark& mark) {
            return test::largestDifference(flatten(user.chains()), {mark});
        };
        user.drag({{100, 100}, {140, 160}});
        QVERIFY(differenceFrom({{120, 130}, 40, 60}) < 1.5);
        user.drag({{140, 160}, {180, 200}});
        QVERIFY(differenceFrom({{140, 150}, 80, 100}) < 1.5);
        user.drag({{140, 150}, {300, 250}});
        QVERIFY(differenceFrom({{300, 250}, 80, 100}) < 2);
        const Mark moved = user.chains()[0][0];
        user.keys("Right, Right, Shift+Down");
        QVERIFY(distance(user.chains()[0][0].centre, moved.centre + Point{2, 5}) < 1e-9);
        user.keys("Ctrl+Z");
        QCOMPARE(user.chains()[0][0], moved);
    }

    void selectsSeveralAndWalksTheChain() {
        Labelling user({{{proposedRow(8)}}});
        user.keys("Tab, Tab, Shift+Tab");
        QCOMPARE(user.editor().document()->selection(), (Selection{{0, 0}}));
        user.drag({{245, 280}, {305, 320}}, Qt::ShiftModifier);
        user.click({410, 300}, Qt::LeftButton, Qt::ShiftModifier);
        QCOMPARE(user.editor().document()->selection(), (Selection{{0, 0}, {0, 2}, {0, 3}, {0, 7}}));
        user.keys("Del");
        QCOMPARE(user.shownCount(), "4");
    }

    void editsChains() {
        const Chain m = proposedRow(4);
        Labelling user({{{m}}});
        user.click(m[2].centre);
        user.keys("S");
        QCOMPARE(user.chains(), (Chains{{m[0], m[1]}, {m[2], m[3]}}));
        user.keys("X, Ctrl+[");
        QCOMPARE(user.chains(), (Chains{{m[3], m[2]}, {m[0], m[1]}}));
        user.keys("Ctrl+A, J, Tab, ]");
        QCOMPARE(user.chains(), (Chains{{m[2], m[3], m[1], m[0]}}));
        user.keys("Ctrl+L");
        QCOMPARE(user.project().labels(1).chains, Chains{m});
    }

    void restoresAVersionFromTheHistory() {
        Workbench::setAnnotator("first <annotator>");
        Labelling user({{{proposedRow(3)}}});
        user.click({400, 300});
        user.click({430, 300});
        auto& history = user.find<QListWidget>("history");
        QVERIFY(history.item(1)->text().startsWith("Add mark → 4\nfirst <annotator>, "));
        QTest::mouseClick(history.viewport(), Qt::LeftButton, {}, history.visualItemRect(history.item(1)).center());
        user.keys("Ctrl+R");
        QCOMPARE(user.shownCount(), "4");
        QCOMPARE(history.count(), 3);
    }

    void theLoupeAndTonesChangeOnlyThePicture() {
        Labelling user({{{proposedRow(3)}}});
        Canvas& canvas = user.editor().canvas();
        const auto lightness = [&] {
            return qGray(
                canvas.grab().toImage().scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixel(0, 0));
        };
        const int before = lightness();
        user.keys("B, B, B");
        QVERIFY(lightness() > before + 10);
        user.keys("Ctrl+0");
        QCOMPARE(lightness(), before);
        user.click({200, 300});
        const QImage plain = canvas.grab().toImage();
        user.keys("L");
        QVERIFY(canvas.grab().toImage() != plain);
        QVERIFY(user.project().history(1).empty());
    }

    void spreadsATypedNumberAlongAStroke() {
        Labelling user({Proposal{}});
        user.keys("R, 1, 2");
        user.drag({{100, 100}, {300, 200}, {500, 200}});
        QTRY_COMPARE_WITH_TIMEOUT(user.shownCount(), "12", 60'000);
        QCOMPARE(user.chains().size(), 1);
        QVERIFY(user.chains()[0].front().centre.x < 200 && user.chains()[0].back().centre.x > 400);
    }

    void oneStrokeOrThreeExemplarsMarkARenderedRow() {
        const test::Scratch scratch;
        Driver user(scratch / "p");
        user.keys("Ctrl+2");
        user.dropFile(resourcePath("sample_tray.jpg"));
        QTRY_VERIFY(user.window().dataset().findChild<QTabWidget*>()->isVisible());
        user.keys("Ctrl+2");
        QVERIFY(user.settle());
        const Chain row = user.longestChain();
        user.keys("Ctrl+A, Del, R");
        user.drag({row.front().centre, row[row.size() / 3].centre, row[2 * row.size() / 3].centre, row.back().centre});
        QTRY_VERIFY_WITH_TIMEOUT(!user.chains().empty(), 60'000);
        QVERIFY(std::abs(std::ssize(user.longestChain()) - std::ssize(row)) <= 1);

        user.keys("Ctrl+Z, Esc, V");
        for (const size_t i : {2, 8, 14}) {
            user.click(row.at(i).centre);
        }
        const Marks own = flatten(user.chains());
        user.keys("Ctrl+A, E");
        QTRY_VERIFY_WITH_TIMEOUT(countMarks(user.chains()) > 3, 60'000);
        QVERIFY(std::abs(std::ssize(user.longestChain()) - std::ssize(row)) <= 1);
        for (const Mark& mark : own) {
            QCOMPARE(std::ranges::count(flatten(user.chains()), mark), 1);
        }
    }
};

QTEST_MAIN(LabelTest)
#include "label_test.moc"
