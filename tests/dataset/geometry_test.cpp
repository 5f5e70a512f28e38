#include "dataset/formats/read_source.h"
#include "dataset/geometry/chain_edits.h"
#include "dataset/geometry/doubt.h"
#include "dataset/geometry/duplicates.h"
#include "dataset/geometry/linking.h"
#include "dataset/geometry/pairing.h"
#include "dataset/geometry/random.h"
#include "dataset/geometry/rings.h"
#include "dataset/geometry/stroke.h"
#include "tests/support/support.h"

using namespace chainlook;
using test::row;

namespace {

Marks shuffled(Marks marks) {
    Random random(5);
    for (size_t i = marks.size(); i > 1; --i) {
        std::swap(marks[i - 1], marks[random.next() % i]);
    }
    return marks;
}

/// A model's mark on an upright crest 10 pixels wide.
Mark crest(double x, double y, double score) {
    return {.centre = {x, y}, .w = 7, .h = 7, .score = score, .ring = Ring{.angle = std::numbers::pi / 2, .width = 10}};
}

int keptOf(const Marks& marks) {
    const std::vector<int> keepers = findDuplicates(marks);
    return static_cast<int>(std::set(keepers.begin(), keepers.end()).size());
}

} // namespace

class GeometryTest : public QObject {
    Q_OBJECT

private slots:
    void linksNoneAndOne() {
        QVERIFY(linkChains({}).empty());
        QCOMPARE(linkChains(row({5, 5}, {}, 1)), Chains{row({5, 5}, {}, 1)});
    }

    void followsAHorseshoeThatNoSortCould() {
        Chain arc;
        for (int i = 0; i < 40; ++i) {
            arc.push_back({.centre = Point{300, 300} + heading(2.2 + 0.125 * i) * 100, .w = 8, .h = 8});
        }
        QCOMPARE(linkChains(shuffled(arc)), Chains{arc});
    }

    void keepsRowsSideBySideApart() {
        const Chains rows{row({100, 100}, {12, 3}, 30), row({100, 150}, {12, 3}, 25)};
        QCOMPARE(linkChains(shuffled(flatten(rows))), rows);
    }

    void ordersMarksThatWanderAlongTheirCrests() {
        Random random(2);
        Chain chain;
        for (int i = 0; i < 80; ++i) {
            chain.push_back(crest(10.0 * i, 100 + random.within(7), 0.9));
        }
        QCOMPARE(linkChains(shuffled(chain)), Chains{chain});
    }

    void neverLosesAMark() {
        for (uint64_t seed = 0; seed < 30; ++seed) {
            Random random(seed);
            Marks marks(random.integer(2, 300));
            for (Mark& mark : marks) {
                mark = {.centre = {10.0 * random.integer(0, 60), 10.0 * random.integer(0, 40)},
                        .w = random.uniform(0, 20),
                        .h = 8};
            }
            const Chains chains = linkChains(marks);
            QVERIFY(std::ranges::is_permutation(flatten(chains), marks));
            QVERIFY(std::ranges::none_of(chains, &Chain::empty));
        }
    }

    void removesDuplicatesAlongACrestButNotAcross() {
        const Marks marks{crest(0, 0, 0.6), crest(1, 9, 0.9), crest(7, 2, 0.5), crest(0, 60, 0.8)};
        QCOMPARE(findDuplicates(marks), (std::vector{1, 1, 2, 3}));
    }

    void keepsEveryLabelledMarkOfTheRealTrays() {
        NEED_REAL_PHOTOS();
        std::vector<int> counts;
        for (const SourcePhoto& photo : readSource(test::realPhotos() / "surgcount").photos) {
            const Chains chains = chainsOf(photo.boxes);
            QCOMPARE(chains.size(), 1);
            counts.push_back(countMarks(chains));
            QCOMPARE(keptOf(flatten(chains)), counts.back());
            QCOMPARE(keptOf(flatten(withRings(chains))), counts.back());
        }
        QCOMPARE(counts, (std::vector{43, 3}));
    }

    void guessesRingsFromPlainBoxes() {
        const Ring small = ringOf(withRings({row({0, 0}, {0, 14}, 9)})[0][4]);
        QVERIFY(std::abs(std::sin(small.angle)) < 1e-9);
        QCOMPARE(small.width, 0.85 * 14);
        const Ring spine = ringOf(withRings({{{.centre = {50, 50}, .w = 20, .h = 200}}})[0][0]);
        QCOMPARE(spine.angle, std::numbers::pi / 2);
        QCOMPARE(spine.width, 20);
    }

    void placesAndMovesMarksOnTheChain() {
        Chains chains{row({0, 0}, {20, 0}, 5)};
        QCOMPARE(bestPlace(chains, stampMark(chains, {31, 3}, 1)), (MarkPlace{0, 2}));
        QCOMPARE(bestPlace(chains, stampMark(chains, {-20, 0}, 1)), (MarkPlace{0, 0}));
        QCOMPARE(bestPlace(chains, stampMark(chains, {40, 400}, 1)), (MarkPlace{1, 0}));
        QCOMPARE(moveMark(chains, {0, 0}, {2, 2}), (MarkPlace{0, 0}));
        QCOMPARE(moveMark(chains, {0, 0}, {100, 0}), (MarkPlace{0, 4}));
        QCOMPARE(chains, Chains{row({20, 0}, {20, 0}, 5)});
    }

    void splitsAndJoinsChains() {
        const Chains whole{row({0, 0}, {20, 0}, 7)};
        Chains chains = whole;
        splitChain(chains, {0, 3});
        QCOMPARE(numberOf(chains, {1, 1}), 5);
        QCOMPARE(placeOfNumber(chains, 5), (MarkPlace{1, 1}));
        std::ranges::reverse(chains[1]);
        joinChains(chains, 1, 0);
        QCOMPARE(chains, whole);
    }

    void doubtsGapsDoublesAndEdgesUntilTheyAreSettled() {
        Chain chain;
        for (const double x : {5, 15, 25, 35, 45, 65, 75, 85, 95, 105, 108, 118, 128}) {
            chain.push_back(crest(x, 100, 0.9));
        }
        const Proposal proposal{{chain}, spacingDoubts({chain}, {500, 500})};
        QCOMPARE(proposal.doubts, (std::vector<Doubt>{{Doubt::Kind::Gap, {55, 100}, 10},
                                                      {Doubt::Kind::Double, {106.5, 100}, 10},
                                                      {Doubt::Kind::Edge, {5, 100}, 10}}));
        chain.insert(chain.begin() + 5, crest(55, 101, 1));
        QCOMPARE(openDoubts(proposal, {chain}), (std::vector{proposal.doubts[1], proposal.doubts[2]}));
    }

    void pairsAsManyMarksAsPossible() {
        // Taking the nearest first would leave the second true mark without a partner.
        const Marks predicted{crest(4, 0, 0.9), crest(-12, 0, 0.9)};
        QCOMPARE(pairMarks(row({0, 0}, {10, 0}, 2), predicted), (std::vector{1, 0}));
        QCOMPARE(pairMarks(row({0, 0}, {10, 0}, 2), {crest(0, 16, 0.9)}), (std::vector{-1, -1}));
    }

    void marksARowInTheDirectionOfTheStroke() {
        const Stroke stroke({{45, 0}, {-5, 0}});
        const Marks found{crest(0, 3, 0.9),  crest(10, -2, 0.9), crest(20, 0, 0.2), crest(30, 0, 0.9),
                          crest(40, 0, 0.9), crest(60, 0, 0.9),  crest(10, 70, 0.9)};
        const Mark own{.centre = {31, 4}, .w = 8, .h = 8};
        const Chains before{{crest(14, 0, 0.7), own}};
        QCOMPARE(markRow(before, stroke, found, 0.5, {}, 0), (Chains{{found[4], own, found[1], found[0]}}));
        QCOMPARE(markRow(before, stroke, found, 0.5, 5, 0), (Chains{{found[4], own, found[2], found[1], found[0]}}));
        QVERIFY(test::largestDifference(markRow({}, stroke, {}, 0.5, 5, 8)[0], row({40, 0}, {-10, 0}, 5)) < 1e-9);
    }
};

QTEST_APPLESS_MAIN(GeometryTest)
#include "geometry_test.moc"
