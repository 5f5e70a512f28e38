// Feeds each reader of ours seeded mutations of a sound file. It must give a result or an error, and the sanitizers
// watch. CHAINLOOK_FUZZ_ROUNDS makes it longer.

#include "dataset/cases/count_sheet.h"
#include "dataset/formats/read_source.h"
#include "dataset/formats/writers.h"
#include "dataset/geometry/random.h"
#include "dataset/photos/clean_copy.h"
#include "dataset/photos/photo.h"
#include "dataset/photos/photo_list.h"
#include "model/checkpoints/pickle.h"
#include "model/file_header.h"
#include "model/word_piece.h"
#include "tests/support/support.h"

using namespace chainlook;

namespace {

std::string mutated(std::string bytes, Random& random) {
    static const std::vector<std::string> pieces{
        "-1",   "1e999", "nan",  "99999999999999999999", "\"",  "[",  "]",  "{", "}", ",", "\n",
        "null", "../",   "\xFF", std::string(1, 0),      "<a>", "&a", "*a", "0", "/*"};
    for (int change = random.integer(1, 4); change > 0 && !bytes.empty(); --change) {
        // Headers are at the start.
        const size_t at = random.next() % (random.chance(0.5F) ? bytes.size() : std::min<size_t>(bytes.size(), 300));
        const size_t length = random.integer(0, 8);
        switch (random.integer(0, 4)) {
        case 0:
            bytes[at] = static_cast<char>(random.next());
            break;
        case 1:
            bytes.replace(at, length, random.pick(pieces));
            break;
        case 2:
            bytes.erase(at, length);
            break;
        case 3:
            bytes.insert(at, bytes.substr(random.next() % bytes.size(), 8 * length));
            break;
        default:
            bytes.resize(random.chance(0.2F) ? at : bytes.size());
        }
    }
    return bytes;
}

/// Returns how many of the mutations were read. Errors other than the reader's own pass through.
template <typename Error = FileError>
int fuzz(const std::string& sound, const std::function<void(const std::string&)>& read) {
    int accepted = 0;
    for (int round = std::max(qEnvironmentVariableIntValue("CHAINLOOK_FUZZ_ROUNDS"), 500); round > 0; --round) {
        Random random(round, sound.size());
        try {
            read(mutated(sound, random));
            ++accepted;
        } catch (const Error&) { // NOLINT(bugprone-empty-catch)
        }
    }
    return accepted;
}

} // namespace

class FuzzTest : public QObject {
    Q_OBJECT
private slots:
    void labelFilesGiveFiniteBoxesOrProblems() {
        for (const Format& format : formats()) {
            const test::Scratch scratch;
            if (format.name == "csv") {
                continue;
            }
            const std::vector<LabelledPhoto> photos{
                {"a.jpg", 320, 240, {test::row({20, 20}, {12, 1}, 3)}, Split::Train}};
            savePhoto(scratch / "out/train" / format.photoFolder / "a.jpg", test::picture(1));
            format.writeSplit({scratch / "out/train", photos, "ring"});
            if (format.writeWhole != nullptr) {
                format.writeWhole({scratch / "out", photos, "ring"});
            }
            for (const fs::path& file : listFiles(scratch / "out")) {
                if (hasPhotoExtension(file)) {
                    continue;
                }
                const std::string sound = readFile(file);
                bool finite = true;
                const int accepted = fuzz<std::runtime_error>(sound, [&](const std::string& bytes) {
                    writeFile(file, bytes, false);
                    for (const SourcePhoto& photo : readSource(scratch / "out").photos) {
                        for (const Mark& mark : flatten(chainsOf(photo.boxes))) {
                            finite = finite && std::isfinite(length(mark.centre)) && mark.w >= 0 && mark.h >= 0;
                        }
                    }
                });
                QVERIFY2(finite && accepted > 0, file.c_str());
                writeFile(file, sound, false);
            }
        }
    }

    void photosAreReadWholeOrRefused() {
        QVERIFY(fuzz(test::jpegWithExif(test::picture(1, {32, 24}), 6), [](const std::string& bytes) {
                    QVERIFY(decodePhoto(bytes, "a").size() == decodePhoto(cleanCopy(bytes, "a"), "a").size());
                }) > 0);
    }

    void sheetsHaveNamesAndQuantities() {
        const test::Scratch scratch;
        QVERIFY(fuzz("Tray\r\nItem;Qty;Ringed\r\n\"Kelly; 5\"\"\";4;yes\r\nAllis;2;\r\nTotal;6\r\n",
                     [&](const std::string& bytes) {
                         writeFile(scratch / "a.csv", bytes, false);
                         for (const SheetLine& line : readCountSheet(scratch / "a.csv")) {
                             QVERIFY(!line.item.empty() && line.quantity >= 0);
                         }
                     }) > 0);
    }

    void picklesAndModelHeadersAreReadOrRefused() {
        const std::string archive = readFile(test::sourceFolder() / "tests/fixtures/paper/colsr.pth");
        const size_t start = archive.find("\x80\x02}");
        const std::string pickle = archive.substr(start, archive.find("PK\x07\x08", start) - start);
        QCOMPARE(model::Pickle(pickle).entries(model::Pickle(pickle).root()).size(), 5);
        QVERIFY(fuzz<std::invalid_argument>(pickle, [](const std::string& bytes) {
                    const model::Pickle read(bytes);
                    for (const auto& [name, node] : read.entries(read.root())) {
                        std::ignore = read.entries(*node);
                    }
                }) > 0);

        const test::Scratch scratch;
        QVERIFY(fuzz(Json{{"__metadata__", model::metadataOf(model::paperDescription())}}.dump(),
                     [&](const std::string& header) {
                         const auto size = std::bit_cast<std::array<char, 8>>(header.size());
                         writeFile(scratch / "m", std::string(size.begin(), size.end()) + header, false);
                         QVERIFY(model::readDescription(scratch / "m").config.width > 0);
                     }) > 0);
    }

    void anyCaptionIsOnePhrase() {
        const test::Scratch scratch;
        writeFile(scratch / "vocab.txt", "[UNK]\n[CLS]\n[SEP]\n.\nring\n##s\ne\n");
        const model::WordPiece tokenizer(scratch / "vocab.txt");
        QCOMPARE(tokenizer.encodeCaption("Rings. É x"), (std::vector<int64_t>{1, 4, 5, 6, 0, 3, 2}));
        fuzz("Rings. É 止 x", [&](const std::string& text) { QVERIFY(tokenizer.encodeCaption(text).size() >= 4); });
    }
};

QTEST_APPLESS_MAIN(FuzzTest)
#include "fuzz_test.moc"
