#include "tests/support/programs.h"
#include "tests/support/window_support.h"
#include "training/studies/job_board.h"
#include "widgets/inspect/inspect_workspace.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QListWidget>
#include <QSignalSpy>
#include <QSlider>
#include <QTabWidget>

using namespace chainlook;
using test::Driver;

class TrainInspectTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { test::prepareApplication(); }

    void aJobOutlivesTheWindowAndItsModelWaitsToBeChosen() {
        const test::Scratch scratch;
        test::makeStripesProject(scratch / "p", 8);
        const JobBoard board(scratch / "p");
        {
            Driver user(scratch / "p");
            user.keys("Ctrl+4, Ctrl+,");
            user.find<QDoubleSpinBox>("epochs").setValue(15);
            user.keys("Ctrl+Return");
            QTRY_VERIFY_WITH_TIMEOUT(!board.activeJobs().empty(), 30'000);
            user.keys("Ctrl+1, Ctrl+T");
            QVERIFY(user.settle());
            QVERIFY(user.shownCount().toInt() > 20);
        }
        QTRY_COMPARE_WITH_TIMEOUT(board.jobs().at(0).status().state, JobStatus::State::Finished, 120'000);
        Driver user(scratch / "p");
        user.keys("Ctrl+4");
        QTRY_COMPARE_WITH_TIMEOUT(user.window().bench().models().size(), 2, 10'000);
        QCOMPARE(user.window().bench().model(), starterModel());
        user.find<QTabWidget>().setCurrentIndex(1);
        user.find<QListWidget>("models").setCurrentRow(1);
        QTRY_VERIFY_WITH_TIMEOUT(user.action("Use this model").isEnabled(), 30'000);
        QCOMPARE(user.find<FiguresTable>().horizontalHeaderItem(2)->text(), "This model");
        VERIFY_HOLDS(user.find<QLabel>("history").text().toStdString(), "30 steps on 4 photos");
        user.shoot("models");
        user.keys("Ctrl+M");
        QCOMPARE(user.window().bench().model(), activeModel(Project::open(scratch / "p"), starterModel()));
        QVERIFY(user.window().bench().model() != starterModel());
        QCOMPARE(user.errors(), "");
    }

    void leadsFromTheFiguresToThePhotoAndOnToLabel() {
        const test::Scratch scratch;
        // The truth is the model's own count, with one mark taken away and one put where there is nothing.
        Chains truth = test::program({"count", resourcePath("sample_tray.jpg"), "--json"}).lines().at(0).at("chains");
        Chain& row = *std::ranges::max_element(truth, {}, &Chain::size);
        row.erase(row.begin() + 5);
        truth.push_back(test::row({80, 80}, {0, 0}, 1));
        Project project = Project::openOrCreate(scratch / "p");
        const PhotoId id =
            project.addPhoto(project.shelf().store(readFile(resourcePath("sample_tray.jpg")), "tray.jpg", false).file,
                             Collection::Dataset);
        project.saveLabels(id, {truth, true}, "a test", "Draw");

        Driver user(scratch / "p");
        user.keys("Ctrl+5, F5");
        QTRY_VERIFY_WITH_TIMEOUT(user.action("Export report…").isEnabled(), 30'000);
        user.reactivate();
        auto& tabs = user.find<QTabWidget>();
        QCOMPARE(tabs.tabText(1), "Failures (1)");
        QCOMPARE(user.find<FiguresTable>().item(0, 1)->text(), "0.000");
        auto& plot = user.find<Plot>("counts");
        QTest::mouseClick(&plot, Qt::LeftButton, {}, plot.placeOf(0).toPoint());
        auto& pane = user.find<Pane>("mainPane");
        // A walk that is asked for before the count arrives waits for it.
        user.keys("P");
        QTRY_VERIFY_WITH_TIMEOUT(pane.reply() != nullptr && pane.canvas().hasImage(), 30'000);
        const QSignalSpy steps(&pane.canvas(), &Canvas::moved);
        QTRY_VERIFY(steps.size() > 1);
        user.keys("P");
        QCOMPARE(countMarks(pane.chains()), countMarks(truth));
        QVERIFY(!pane.reply()->explanation.attention.empty() && !pane.reply()->explanation.prompts.values.empty());
        user.keys("Z");
        user.find<QCheckBox>("gaps").click();
        user.shoot("inspect");

        const QImage plain = pane.grab().toImage();
        user.find<QComboBox>("heat").setCurrentIndex(2);
        QVERIFY(pane.grab().toImage() != plain);
        user.find<QComboBox>("beside").setCurrentIndex(1);
        QTRY_VERIFY_WITH_TIMEOUT(countMarks(user.find<Pane>("besidePane").chains()) > 0, 30'000);
        user.shoot("beside");
        user.find<QSlider>("threshold").setValue(99);
        QVERIFY(countMarks(pane.chains()) < countMarks(truth));
        tabs.setCurrentIndex(1);
        user.shoot("failures");

        user.find<InspectWorkspace>().exportTo(scratch / "report.html");
        QTRY_VERIFY(fs::exists(scratch / "report.html"));
        VERIFY_HOLDS(readFile(scratch / "report.html"), "1 miss, 1 extra");
        user.keys("Ctrl+L");
        QVERIFY(user.window().label().isVisible());
        QCOMPARE(user.editor().document()->photo().id, id);
        QCOMPARE(user.errors(), "");
    }
};

QTEST_MAIN(TrainInspectTest)
#include "train_inspect_test.moc"
