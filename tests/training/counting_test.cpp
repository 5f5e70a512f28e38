#include "dataset/geometry/rings.h"
#include "tests/support/support.h"
#include "training/engine/counter.h"
#include "training/engine/photo_quality.h"
#include "training/engine/rivals.h"
#include "training/engine/verdict.h"
#include "training/jobs/metrics.h"
#include "training/jobs/placement.h"

#include <opencv2/imgproc.hpp>

using namespace chainlook;

namespace {

/// White discs on black stand for rings, so that the looks can be tested apart from any model.
cv::Mat discs(cv::Size size, const Chains& chains, int diameter) {
    cv::Mat photo(size, CV_8UC3, cv::Scalar::all(0));
    for (const Mark& mark : flatten(chains)) {
        cv::circle(photo, {cvRound(mark.centre.x), cvRound(mark.centre.y)}, diameter / 2, cv::Scalar::all(255),
                   cv::FILLED);
    }
    return photo;
}

/// Like the network, it is sure only of discs near the width that it knows.
Detections findDiscs(const cv::Mat& image, const Marks& /*exemplars*/, Explanation* /*notes*/) {
    cv::Mat grey;
    cv::extractChannel(image, grey, 0);
    cv::Mat labels;
    cv::Mat1i stats;
    cv::Mat1d centroids;
    Detections found;
    for (int i = cv::connectedComponentsWithStats(grey > 150, labels, stats, centroids) - 1; i > 0; --i) {
        const double width = 2 * std::sqrt(stats(i, cv::CC_STAT_AREA) / std::numbers::pi);
        found.push_back({{.centre = {centroids(i, 0) + 0.5, centroids(i, 1) + 0.5},
                          .w = width,
                          .h = width,
                          .score = std::abs(width - 10.5) < 3 ? 0.95 : 0.35,
                          .ring = Ring{.angle = std::numbers::pi / 2, .width = width}}});
    }
    return found;
}

Detection crest(Point at, double score, Point toPartner = {}) {
    return {{.centre = at,
             .w = 7,
             .h = 7,
             .score = score,
             .ring = Ring{.angle = std::numbers::pi / 2, .width = 10, .reach = toPartner * 0.5}},
            toPartner == Point{} ? 0.0 : 0.9};
}

} // namespace

class CountingTest : public QObject {
    Q_OBJECT

private slots:
    void theSecondLookFindsTheRightScale() {
        const Chains truth{test::row({200, 300}, {34, 4}, 40), test::row({300, 1200}, {34, -2}, 25)};
        const Proposal proposal = Counter(findDiscs, {}).count(discs({3000, 1600}, truth, 22));
        QCOMPARE(proposal.chains.size(), 2);
        QCOMPARE(countMarks(proposal.chains), 65);
        for (size_t i = 0; i < 65; ++i) {
            QVERIFY(distance(flatten(proposal.chains)[i].centre, flatten(truth)[i].centre) < 2);
        }
    }

    void countsThousandsAcrossTiles() {
        Chains truth;
        for (int i = 0; i < 20; ++i) {
            truth.push_back(test::row({60, 60.0 + 70 * i}, {24, 0}, 90));
        }
        QCOMPARE(countMarks(Counter(findDiscs, {}).count(discs({2300, 1500}, truth, 13)).chains), 1800);
    }

    void countsNothingInAnEmptyOrTinyPhoto() {
        for (const cv::Size size : {cv::Size(1, 1), {5000, 3}, {640, 480}}) {
            QVERIFY(Counter(findDiscs, {}).count(discs(size, {}, 1)).chains.empty());
        }
    }

    void rivalsOnOneCrestPoolTheirScores() {
        const Detections merged = mergeDuplicates({crest({0, 0}, 0.4), crest({1, 8}, 0.45), crest({10, 0}, 0.3)});
        QCOMPARE(merged.size(), 2);
        QCOMPARE(merged[0].mark.score, 0.85);
    }

    void twoFlatRingsAreOneInstrument() {
        const Marks marks = marksAbove(
            joinFlatRings({crest({0, 0}, 0.9, {150, 10}), crest({0, 300}, 0.9, {60, 0}),
                           crest({200, 0}, 0.9, {-240, 0}), crest({70, 300}, 0.9, {-60, 0}), crest({500, 0}, 0.9)}),
            0.5);
        QVERIFY(std::ranges::is_permutation(centres(marks), std::vector<Point>{{100, 0}, {35, 300}, {500, 0}}));
    }

    void tipsAndLowerRingsAreNoHandles() {
        const auto row = [](Point from, int count, double score = 0.97) {
            Detections crests;
            for (const Mark& mark : test::row(from, {11, 0}, count)) {
                crests.push_back(crest(mark.centre, score));
            }
            return crests;
        };
        const auto countedBeside = [&](int handles, Detections others) {
            std::ranges::copy(row({0, 0}, handles), std::back_inserter(others));
            return std::ssize(marksAbove(withoutOtherParts(joinFlatRings(others)), 0.4)) - handles;
        };
        QCOMPARE(countedBeside(30, row({100, 350}, 4)), 0);
        QCOMPARE(countedBeside(30, row({100, -70}, 10, 0.7)), 0);
        QCOMPARE(countedBeside(1, {crest({20, 400}, 0.95, {60, 0})}), 0);
        QCOMPARE(
            countedBeside(0, {crest({0, 0}, 0.95, {200, 0}), crest({200, 0}, 0.95, {-200, 0}), crest({170, 20}, 0.7)}),
            1);
        // A second row, a few beside the first, and an instrument that lies flat are all their own.
        QCOMPARE(countedBeside(30, row({100, 550}, 8)), 8);
        QCOMPARE(countedBeside(30, row({600, 200}, 2)), 2);
        QCOMPARE(countedBeside(10, {crest({0, 450}, 0.95, {80, 0}), crest({80, 450}, 0.95, {-80, 0})}), 1);
    }

    void weakMarksAndDisagreeingLooksAreDoubts() {
        const Detections first{crest({100, 100}, 0.99), crest({110, 100}, 0.55), crest({120, 100}, 0.99),
                               crest({130, 100}, 0.95), crest({140, 100}, 0.4)};
        Detections second = first;
        second[3].mark.score = 0.3;
        const Proposal proposal = verdict(fuseLooks(first, second), 0.5, {500, 500});
        QCOMPARE(countMarks(proposal.chains), 4);
        std::vector<Doubt::Kind> kinds(proposal.doubts.size());
        std::ranges::transform(proposal.doubts, kinds.begin(), &Doubt::kind);
        QCOMPARE(kinds, (std::vector{Doubt::Kind::Weak, Doubt::Kind::Disagreement, Doubt::Kind::Missed}));
        QVERIFY(!verdict({crest({100, 100}, 0.99)}, 0.5, {500, 500}).needsReview());
    }

    void warnsOfBlurDarknessAndDistance() {
        const auto warnings = [](const cv::Mat& photo, double ringWidth) {
            Chain chain = test::row({100, 200}, {30, 5}, 12);
            for (Mark& mark : chain) {
                mark.ring = Ring{.width = ringWidth};
            }
            PhotoPyramid pyramid(photo);
            return photoWarnings(pyramid, {chain});
        };
        const cv::Mat photo = test::picture(1, {640, 480});
        cv::Mat blurred;
        cv::GaussianBlur(photo, blurred, {}, 6);
        QVERIFY(warnings(photo, 10).empty());
        QCOMPARE(warnings(blurred, 10), std::vector{Warning::Blurred});
        QCOMPARE(warnings(photo * 0.12, 10), std::vector{Warning::Dark});
        QCOMPARE(warnings(photo, 3), std::vector{Warning::Distant});
    }

    void scoresHaveTheirWorkedValues() {
        Scores scores;
        scores.add(test::row({0, 0}, {10, 0}, 4), test::row({0, 0}, {10, 0}, 1));
        scores.add(test::row({0, 0}, {10, 0}, 2), test::row({0, 0}, {100, 0}, 2));
        QCOMPARE(scores.mae(), 1.5);
        QCOMPARE(scores.exact(), 0.5);
        QCOMPARE(scores.f1(), 4.0 / 9);
        QCOMPARE(scores.rmse(), std::sqrt(4.5));
        QCOMPARE(scores.bias(), -1.5);
        QCOMPARE(scores.precision(), 2.0 / 3);
        QCOMPARE(scores.recall(), 2.0 / 6);
    }

    void placementHasItsWorkedValues() {
        // Two marks lie in their boxes, 0 and 4 px off. The third is two of the finest cells away from its box.
        Marks predicted = test::row({5, 5}, {20, 0}, 3);
        predicted[1].centre.x += 4;
        predicted[2].centre.y += 20;
        Placement placement;
        placement.add(test::row({5, 5}, {20, 0}, 3), predicted, {80, 80});
        placement.add({}, {}, {80, 80});
        QCOMPARE(placement.f1(), 2.0 / 3);
        QCOMPARE((std::array{placement.game(1), placement.game(2), placement.game(3)}), (std::array{0.0, 1.0, 1.0}));
        QCOMPARE(placement.meanDistance().value_or(0), 2);
        QCOMPARE(placement.medianDistance().value_or(0), 2);
        QCOMPARE(placement.distance95().value_or(0), 3.8);
        QCOMPARE(placement.meanIou().value_or(0), (1 + 1.0 / 3) / 2);
        QVERIFY(!Placement().meanDistance());
    }
};

QTEST_APPLESS_MAIN(CountingTest)
#include "counting_test.moc"
