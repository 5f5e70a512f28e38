#include "dataset/cases/balance.h"
#include "dataset/cases/case_tables.h"
#include "dataset/cases/count_sheet.h"
#include "dataset/cases/fhir.h"
#include "dataset/cases/repeats.h"
#include "dataset/cases/verify.h"
#include "dataset/geometry/random.h"
#include "dataset/geometry/straight_row.h"
#include "dataset/photos/photo.h"
#include "tests/support/support.h"

#include <QStringEncoder>

using namespace chainlook;
using test::errorOf;

namespace {

/// A project with one open case.
struct Theatre {
    test::Scratch scratch;
    Project project = Project::openOrCreate(scratch / "p");
    CaseBook book{project};
    CaseId id = book.open("=OR 3");
    uint64_t seed = 0;

    PhotoId store(const std::string& bytes, int marks) {
        const PhotoId photo = project.addPhoto(project.shelf().store(bytes, std::format("{}.jpg", seed), false).file,
                                               Collection::Clinical);
        project.saveProposal(photo, {{test::row({10, 50}, {12, 0}, marks)}}, "a model", 0.5);
        return photo;
    }

    PhotoId photograph(int marks) {
        const PhotoId photo = store(encodePhoto(test::picture(++seed), ".jpg"), marks);
        book.addPhoto(id, photo);
        return photo;
    }

    [[nodiscard]] Count draft() const { return book.assemble(book.load(id), book.draft(book.load(id))); }
    [[nodiscard]] std::string differences() const { return balanceOf(book.load(id), draft()).differences(); }

    void type(const TypedLine& line) {
        book.editDraft(id, [&](Draft& changed) { changed.lines.push_back(line); });
    }

    void sign(const std::string& reason = {}) {
        Count shown = draft();
        shown.reason = reason;
        book.sign(id, shown, {"Scrub nurse", "Circulating nurse"});
    }

    PhotoId count(Phase phase, int marks) {
        book.editDraft(id, [&](Draft& changed) { changed.phase = phase; });
        const PhotoId photo = photograph(marks);
        sign();
        return photo;
    }

    std::string close(Ending ending, const std::string& reason = {}) {
        return errorOf([&] { book.close(id, ending, reason, "Circulating nurse"); });
    }
    [[nodiscard]] std::string problems() const { return Json(verifyProject(project).problems).dump(); }
};

Chain unevenRow(uint64_t seed, int marks) {
    Random random(seed);
    Chain chain;
    for (double x = 0; std::ssize(chain) < marks; x += 12 * random.logUniform(0.7F, 1.5F)) {
        chain.push_back({{x, 50}, 8, 8});
    }
    return chain;
}

} // namespace

class CasesTest : public QObject {
    Q_OBJECT
private slots:
    void expectsTheInitialCountAndTheAdditions() {
        Theatre t;
        t.type({"Sponge", 10});
        t.count(Phase::Initial, 20);
        t.count(Phase::Added, 2);
        t.photograph(12);
        t.photograph(11);
        QCOMPARE(t.differences(), "Ringed instruments: 1 extra; Sponge: 10 missing");
        t.type({" SPONGE", 9, 1, "In the bucket"});
        t.sign();
        QCOMPARE(t.book.load(t.id).log.at(0).text,
                 "Closing count signed with a difference. Ringed instruments: 1 extra.");
        for (const Ending ending : {Ending::Correct, Ending::Resolved}) {
            VERIFY_HOLDS(t.close(ending, "So it is"), "The numbers differ");
        }
        VERIFY_HOLDS(t.close(Ending::Unresolved, " "), "A reason is needed");
        QCOMPARE(t.close(Ending::Unresolved, "X-ray clear"), "no error");
        VERIFY_HOLDS(errorOf([&] { t.photograph(1); }), "The case is closed");
    }

    void closesAsCorrectOnlyAfterAMatchingClosingCount() {
        Theatre t;
        VERIFY_HOLDS(t.close(Ending::Correct), "closing or a final count");
        t.count(Phase::Initial, 5);
        t.count(Phase::Closing, 5);
        t.count(Phase::Added, 1);
        VERIFY_HOLDS(t.close(Ending::Correct), "closing or a final count");
        t.count(Phase::Final, 6);
        t.photograph(3);
        VERIFY_HOLDS(t.close(Ending::Correct), "under way");
        t.book.discardDraft(t.id);
        QCOMPARE(t.close(Ending::Correct), "no error");
        QVERIFY(caseMatches(t.book.list().at(0), "or 3 SCRUB corr") && !caseMatches(t.book.list().at(0), "resolved"));
    }

    void typesShowASwapThatTheTotalHides() {
        Theatre t;
        t.book.setSheet(t.id, {{"Kelly", 4, true}, {"Allis", 2, true}});
        const auto assign = [&](PhotoId photo, int first, int last, const char* item) {
            t.book.editDraft(t.id, [&](Draft& draft) {
                draft.stretches.push_back({photo, {12.0 * first - 2, 50}, {12.0 * last - 2, 50}, item});
            });
        };
        const PhotoId initial = t.photograph(6);
        QCOMPARE(t.differences(), "");
        assign(initial, 1, 4, "Kelly");
        assign(initial, 5, 6, "Allis");
        t.sign();
        const PhotoId closing = t.photograph(6);
        QCOMPARE(t.differences(), "");
        assign(closing, 1, 6, "Allis");
        assign(closing, 3, 1, "Kelly");
        QCOMPARE(t.differences(), "Kelly: 1 missing; Allis: 1 extra");
    }

    void needsTwoPeopleAndWhatTheySaw() {
        Theatre t;
        const PhotoId photo = t.photograph(5);
        const Count shown = t.draft();
        VERIFY_HOLDS(errorOf([&] { t.book.sign(t.id, shown, {"Nurse É.", " nurse  é"}); }), "Two different people");
        VERIFY_HOLDS(errorOf([&] { t.book.sign(t.id, shown, {"Nurse", "."}); }), "Two names");
        t.project.saveLabels(photo, {}, "someone", "Clear");
        VERIFY_HOLDS(errorOf([&] { t.book.sign(t.id, shown, {"One", "Two"}); }), "changed meanwhile");
        QVERIFY(t.book.load(t.id).counts.empty());
    }

    void aSignedCountIsFrozenAndAmendmentsAreAppended() {
        Theatre t;
        const PhotoId photo = t.count(Phase::Initial, 5);
        t.count(Phase::Final, 5);
        t.close(Ending::Correct);
        const Json before = caseJson(t.book.load(t.id));
        t.project.saveLabels(photo, {}, "someone", "Clear");
        t.project.saveProposal(photo, {}, "another model", 0.9);
        QCOMPARE(caseJson(t.book.load(t.id)), before);

        t.book.amend(t.id, t.book.load(t.id).counts[0].stamp.record);
        t.type({ringedItem, 1});
        VERIFY_HOLDS(errorOf([&] { t.sign(); }), "reason for the amendment");
        t.sign("One lay under the towel");
        const Case amended = t.book.load(t.id);
        QCOMPARE(caseJson(amended).at("counts").at(0), before.at("counts").at(0));
        QCOMPARE(amended.state(), "open");
        VERIFY_HOLDS(t.close(Ending::Correct), "1 missing");
        VERIFY_HOLDS(caseCsv(amended), "\"'=OR 3\",");
        VERIFY_HOLDS(caseFhir(amended).dump(), R"("status":"entered-in-error")");
        QCOMPARE(t.problems(), "[]");
    }

    void refusesAPhotoTwiceAndQueriesARowTwice() {
        Theatre t;
        const PhotoId first = t.count(Phase::Initial, 5);
        VERIFY_HOLDS(errorOf([&] { t.book.addPhoto(t.id, first); }), "already part of “Initial count”");
        const PhotoId retagged = t.store(test::jpegWithExif(test::picture(1), 1), 5);
        VERIFY_HOLDS(errorOf([&] { t.book.addPhoto(t.id, retagged); }), "counts once");
        t.photograph(14);
        t.photograph(3);
        QVERIFY(queriesAbout(t.draft(), t.book.load(t.id), t.book, t.project.shelf()).empty());
        t.photograph(14);
        VERIFY_HOLDS(queriesAbout(t.draft(), t.book.load(t.id), t.book, t.project.shelf()).at(0),
                     "2.jpg and 4.jpg seem to show the same row");
    }

    void knowsARowByItsGapsFromAnotherSide() {
        int confused = 0;
        for (uint64_t seed = 0; seed < 100; ++seed) {
            const Chain row = unevenRow(seed, 40);
            Chain again(row.rbegin() + 3, row.rend() - 4);
            Random random(seed, 1);
            for (Mark& mark : again) {
                mark.centre = {7, 2 * (mark.centre.x + random.normal(0.4F)) / (1 + mark.centre.x / 1500)};
            }
            QVERIFY(seemSameRow(row, again));
            confused += seemSameRow(row, unevenRow(seed + 100, 37)) ? 1 : 0;
        }
        QCOMPARE_LE(confused, 5);
    }

    void verifyFindsWhatWasAltered_data() {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("problem");
        QTest::newRow("body") << "UPDATE records SET body = replace(body, 'initial', 'added') WHERE id = 2"
                              << "record 2, of case 1, was altered";
        QTest::newRow("signer") << "UPDATE records SET authors = '[]' WHERE id = 3"
                                << "record 3, of case 1, was altered";
        QTest::newRow("middle") << "DELETE FROM records WHERE id = 2" << "record 2 is missing";
        QTest::newRow("last") << "DELETE FROM records WHERE id = 3" << "record 3 is missing";
        QTest::newRow("all") << "DELETE FROM records" << "records 1 to 3 are missing";
    }

    void verifyFindsWhatWasAltered() {
        QFETCH(const QString, sql);
        QFETCH(const QString, problem);
        Theatre t;
        t.count(Phase::Initial, 5);
        t.count(Phase::Final, 5);
        QCOMPARE(t.problems(), "[]");
        t.project.database().run(sql.toStdString());
        VERIFY_HOLDS(t.problems(), problem.toStdString());
        t.book.open("Later work hides nothing");
        VERIFY_HOLDS(t.problems(), problem.toStdString());
    }

    void verifyAcceptsOnlyPurgesThatAreOnRecord() {
        Theatre t;
        const PhotoFile first = t.project.photo(t.count(Phase::Initial, 5)).file;
        const PhotoFile second = t.project.photo(t.count(Phase::Final, 5)).file;
        t.project.addPhoto(second, Collection::Dataset);
        const fs::path file = t.project.shelf().pathOf(first);
        const std::string bytes = readFile(file);
        writeFile(file, bytes + ' ');
        VERIFY_HOLDS(t.problems(), "was altered");
        fs::remove(file);
        VERIFY_HOLDS(t.problems(), "is missing");
        writeFile(file, bytes);
        VERIFY_HOLDS(errorOf([&] { t.book.purge(t.id, "Policy", "Manager"); }), "closed case");
        t.close(Ending::Correct);
        QCOMPARE(t.book.purge(t.id, "Policy", "Manager"), 1);
        QVERIFY(!fs::exists(file) && !fs::exists(t.scratch / "p/thumbnails" / (first.hash + ".jpg")) &&
                fs::exists(t.project.shelf().pathOf(second)));
        QCOMPARE(t.problems(), "[]");
    }

    void readsSheetsAsSpreadsheetsSaveThem_data() {
        QTest::addColumn<QByteArray>("bytes");
        const QString tabbed = "Item\tQty\r\nKelly clamp, 5.5\"\t4\r\nPincé\t2\r\n";
        QTest::newRow("clean") << QByteArray("Item,Quantity\n\"Kelly clamp, 5.5\"\"\",4\nPincé,2");
        QTest::newRow("title, gaps, total")
            << QByteArray("\xEF\xBB\xBFsep=;\r\nMajor tray, rev 2;;\r\n;;\r\nNo.;DESCRIPTION ;Actual;Qty "
                          "expected\r\n1;Kelly clamp, 5.5\";;4,0\r\n\r\n2;Pincé;1;2\r\n;Total;;6\r\n");
        QTest::newRow("Windows") << QByteArray(
            "Count;Instrument\r3;Kelly clamp, 5.5\"\r2;Pinc\xE9\r1;kelly  CLAMP, 5.5\"\r");
        QTest::newRow("UTF-16") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(tabbed));
        QTest::newRow("no headings") << QByteArray("Major tray\n\"Kelly clamp,\n5.5\"\"\",4\nPincé,2\n");
    }

    void readsSheetsAsSpreadsheetsSaveThem() {
        QFETCH(const QByteArray, bytes);
        const test::Scratch scratch;
        writeFile(scratch / "sheet.csv", bytes.toStdString());
        QCOMPARE(Json(readCountSheet(scratch / "sheet.csv")).dump(),
                 Json(Sheet{{"Kelly clamp, 5.5\"", 4, true}, {"Pincé", 2, false}}).dump());
    }

    void namesWhatIsUnclearInASheet() {
        const test::Scratch scratch;
        for (const auto& [text, cause] :
             std::map<std::string, std::string>{{"Item,Qty\nKelly,4\nAllis,\n", "row 3: the quantity of “Allis”"},
                                                {"Item,Qty\nKelly,2.5\n", "row 2"},
                                                {"1,Kelly,4\n2,Allis,2\n", "which columns"},
                                                {"Item,Qty\n\"Kelly,4\n", "never closed"},
                                                {"Item,Qty\n", "no items"},
                                                {std::string("PK\3\4\0\0", 6), "Save As"}}) {
            writeFile(scratch / "sheet.csv", text);
            VERIFY_HOLDS(errorOf([&] { readCountSheet(scratch / "sheet.csv"); }), cause);
        }
    }

    void straightensACurvedRow() {
        Chain arc;
        for (int i = 0; i < 40; ++i) {
            arc.push_back({Point{400, 400} + heading(0.04 * i) * 300, 8, 8});
        }
        const StraightRow row(arc);
        for (size_t i = 1; i < arc.size(); ++i) {
            const Point at = row.toStraight(arc[i].centre);
            QVERIFY(std::abs(at.y) < 0.25 && std::abs(at.x - row.toStraight(arc[i - 1].centre).x - 1) < 0.05);
            QVERIFY(distance(row.toPhoto(at), arc[i].centre) < 0.2);
        }
    }
};

QTEST_APPLESS_MAIN(CasesTest)
#include "cases_test.moc"
