#include "tests/support/support.h"
#include "training/jobs/explanation.h"
#include "training/jobs/metrics.h"
#include "training/jobs/mistakes.h"
#include "training/jobs/placement.h"
#include "training/studies/ablation.h"

using namespace chainlook;

class MetricsTest : public QObject {
    Q_OBJECT
private slots:
    void countsHaveTheirWorkedValues() {
        Scores scores;
        for (const int predicted : {7, 10, 11}) {
            scores.add(test::row({0, 0}, {10, 0}, 10), test::row({0, 0}, {10, 0}, predicted));
        }
        QCOMPARE(scores.mae(), 4.0 / 3);
        QCOMPARE(scores.rmse(), std::sqrt(10.0 / 3));
        QCOMPARE(scores.exact(), 1.0 / 3);
        QCOMPARE(scores.bias(), -2.0 / 3);
        QCOMPARE(scores.precision(), 27.0 / 28);
        QCOMPARE(scores.recall(), 27.0 / 30);
        QCOMPARE(scores.f1(), 54.0 / 58);
    }

    void gameSumsOverCellsAndNeverFalls() {
        Placement placement;
        // The marks of each pair share the cells of a coarser grid than the pair before.
        placement.add({{{5, 5}}, {{5, 45}}, {{45, 45}}, {{45, 5}}}, {{{6, 5}}, {{15, 45}}, {{75, 45}}, {{35, 5}}},
                      {80, 80});
        placement.add({}, {}, {80, 80});
        QCOMPARE(placement.game(1), 2.0 / 2);
        QCOMPARE(placement.game(2), 4.0 / 2);
        QCOMPARE(placement.game(3), 6.0 / 2);
    }

    void distancesAndOverlapsAreMeansOverPhotos() {
        Placement placement;
        QVERIFY(!placement.meanDistance());
        // Boxes of 8: pairs at 0, 1 and 4 pixels, and a prediction just outside its box.
        placement.add(test::row({10, 10}, {20, 0}, 4),
                      {{{10, 10}, 8, 8}, {{31, 10}, 8, 8}, {{50, 14}, 8, 8}, {{75, 10}, 8, 8}}, {100, 100});
        placement.add(test::row({10, 10}, {20, 0}, 1), {{{12, 10}, 8, 8}}, {100, 100});
        QCOMPARE(placement.f1(), 8.0 / 10);
        QCOMPARE(placement.meanDistance().value_or(0), (5.0 / 3 + 2) / 2);
        QCOMPARE(placement.medianDistance().value_or(0), (1.0 + 2) / 2);
        QCOMPARE(placement.distance95().value_or(0), (3.7 + 2) / 2);
        QCOMPARE(placement.meanIou().value_or(0), ((1 + 7.0 / 9 + 1.0 / 3) / 3 + 0.6) / 2);
    }

    void mistakesAreToldApartEvenWhenTheyCancel() {
        const Chain truth = test::row({20, 20}, {12, 0}, 8);
        Marks predicted(truth.begin() + 2, truth.end());
        predicted.push_back({truth[4].centre + Point{1, 2}, 8, 8});
        predicted.push_back({{60, 200}, 8, 8});
        const Mistakes mistakes = findMistakes({truth}, predicted);
        QCOMPARE(mistakes.summary(), "2 misses, 1 extra, 1 double");
        QVERIFY(mistakes.cancelOut());
        QCOMPARE(mistakes.gaps.size(), 5);
    }

    void attentionIsInChainOrder() {
        const Chain marks = test::row({20, 20}, {12, 0}, 3);
        const auto matrix = attentionMatrix({.attention = {{0, marks[2].centre, marks[0].centre, 0.25},
                                                           {0, marks[2].centre, marks[1].centre, 0.75},
                                                           {1, marks[0].centre, marks[1].centre, 1}}},
                                            0, marks);
        QCOMPARE(matrix, (std::vector<std::vector<double>>{{0, 0, 0}, {0, 0, 0}, {0.25, 0.75, 0}}));
    }

    void spreadsAreSampleDeviations() { QCOMPARE(spreadOf({1, 2, 6}).text(), "3.000 ± 2.646"); }
};

QTEST_APPLESS_MAIN(MetricsTest)
#include "metrics_test.moc"
