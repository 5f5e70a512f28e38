#include "dataset/curation/exporter.h"
#include "dataset/curation/importer.h"
#include "dataset/formats/read_source.h"
#include "dataset/geometry/chain_edits.h"
#include "dataset/geometry/linking.h"
#include "dataset/geometry/random.h"
#include "dataset/geometry/straight_row.h"
#include "dataset/photos/photo.h"
#include "tests/support/support.h"

using namespace chainlook;

namespace {

Mark anyMark(Random& random) {
    return {{random.uniform(20, 300), random.uniform(20, 220)}, random.uniform(2, 30), random.uniform(2, 30)};
}

Marks anyMarks(Random& random, int most) {
    Marks marks(random.integer(0, most));
    std::ranges::generate(marks, [&] { return anyMark(random); });
    return marks;
}

bool sameMarks(const Marks& a, const Marks& b, double tolerance = 0) {
    return std::ranges::is_permutation(
        a, b, [&](const Mark& p, const Mark& q) { return test::largestDifference({p}, {q}) <= tolerance; });
}

} // namespace

class PropertiesTest : public QObject {
    Q_OBJECT
private slots:
    void editsKeepEveryMarkOnceAndNumberThemAll() {
        for (uint64_t seed = 0; seed < 200; ++seed) {
            Random random(seed);
            Marks wanted = anyMarks(random, 30);
            Chains chains = linkChains(wanted);
            for (int step = 0; step < 20; ++step) {
                const int choice = wanted.empty() ? 0 : random.integer(0, 4);
                const MarkPlace place =
                    wanted.empty() ? MarkPlace{} : placeOfNumber(chains, random.integer(1, countMarks(chains)));
                if (choice == 0) {
                    wanted.push_back(anyMark(random));
                    insertMark(chains, bestPlace(chains, wanted.back()), wanted.back());
                } else if (choice == 1) {
                    wanted.erase(std::ranges::find(wanted, chains[place.chain][place.index]));
                    removeMarks(chains, {place});
                } else if (choice == 2) {
                    Mark& moved = *std::ranges::find(wanted, chains[place.chain][place.index]);
                    moved.centre = anyMark(random).centre;
                    moveMark(chains, place, moved.centre);
                } else if (choice == 3 && place.index > 0) {
                    splitChain(chains, place);
                } else if (place.chain > 0) {
                    joinChains(chains, 0, place.chain);
                }
                QVERIFY2(sameMarks(flatten(chains), wanted) && std::ranges::none_of(chains, &Chain::empty),
                         std::to_string(seed).c_str());
                for (int number = 1; number <= countMarks(chains); ++number) {
                    QCOMPARE(numberOf(chains, placeOfNumber(chains, number)), number);
                }
            }
        }
    }

    void anyChainStraightensToFinitePlaces() {
        for (uint64_t seed = 0; seed < 300; ++seed) {
            Random random(seed);
            Chain chain = anyMarks(random, 8);
            chain.insert(chain.end(), 1 + seed % 3, anyMark(random));
            const StraightRow row(chain);
            for (const Mark& mark : chain) {
                QVERIFY(row.length() > 0 && std::isfinite(length(row.toPhoto(row.toStraight(mark.centre)))));
            }
        }
    }

    void anyBoxesSurviveEveryFormat() {
        for (uint64_t seed = 0; seed < 6; ++seed) {
            const test::Scratch scratch;
            Random random(seed);
            Project project = Project::openOrCreate(scratch / "p");
            std::map<std::string, std::pair<Marks, Split>> wanted;
            for (const char* name : {"a b.jpg", "é&<\"'>.png", "A B.png"}) {
                const PhotoId id = project.addPhoto(
                    project.shelf()
                        .store(encodePhoto(test::picture(random.next()), fs::path(name).extension()), name, false)
                        .file,
                    Collection::Dataset);
                const auto& [marks, split] = wanted[project.photo(id).file.hash] = {
                    anyMarks(random, 12), static_cast<Split>(random.integer(0, 3))};
                project.saveLabels(id, {linkChains(marks), true}, "a test", "Draw");
                project.setSplit(id, split);
            }
            for (const char* format : {"coco", "yolo", "voc", "labelme", "cvat", "odvg"}) {
                exportDataset(project, scratch / format, formatNamed(format));
                const Source source = readSource(scratch / format);
                Project copy = Project::openOrCreate(scratch / std::format("{} again", format));
                QCOMPARE(importSource(copy, source, {chooseKind(source, "", "").value_or("")}).labelled, 3);
                for (const PhotoRecord& photo : project.photos(Collection::Dataset)) {
                    const Marks& marks = wanted.at(photo.file.hash).first;
                    const Split split = wanted.at(photo.file.hash).second;
                    QVERIFY2(std::ranges::any_of(copy.photos(Collection::Dataset),
                                                 [&](const PhotoRecord& other) {
                                                     return other.split == split &&
                                                            sameMarks(flatten(copy.labels(other.id).chains), marks,
                                                                      0.011);
                                                 }),
                             std::format("{}, seed {}", format, seed).c_str());
                }
            }
        }
    }
};

QTEST_APPLESS_MAIN(PropertiesTest)
#include "properties_test.moc"
