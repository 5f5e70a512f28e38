#include "widgets/cases/case_report.h"

#include "dataset/cases/case_tables.h"
#include "dataset/cases/fhir.h"
#include "dataset/files/text.h"
#include "dataset/photos/clean_copy.h"
#include "dataset/photos/photo.h"
#include "widgets/canvas/photo_image.h"
#include "widgets/cases/balance_view.h"
#include "widgets/common/convert.h"
#include "widgets/common/html.h"

#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>

namespace chainlook {

namespace {

constexpr QSize pictureSize(560, 500);
constexpr double pictureRatio = 2;

/// Nothing if it is gone, or not the one that was signed.
std::optional<std::string> signedBytes(const CountedPhoto& photo, const Case& surgery, const PhotoShelf& shelf) {
    if (surgery.isPurged(photo.file.hash) || !fs::exists(shelf.pathOf(photo.file))) {
        return std::nullopt;
    }
    std::string bytes = readFile(shelf.pathOf(photo.file), maxPhotoBytes);
    return contentHash(bytes) == photo.file.hash ? std::optional(std::move(bytes)) : std::nullopt;
}

QString when(const Stamp& stamp) {
    return QDateTime::fromString(toQt(stamp.made), Qt::ISODate).toLocalTime().toString("d MMM yyyy, HH:mm:ss t");
}

QImage pictureOf(const PhotoImage& image, const CountedPhoto& photo, const QRectF& area) {
    const double scale = std::min(pictureSize.width() / area.width(), pictureSize.height() / area.height());
    const Viewport view{scale, toPoint(area.topLeft() * -scale)};
    QImage picture = image.render(view, (area.size() * scale).toSize().expandedTo({1, 1}), pictureRatio, {});
    QPainter painter(&picture);
    paintOverlay(painter, {photo.chains, {}}, view, QRectF({}, picture.deviceIndependentSize()));
    painter.setRenderHint(QPainter::Antialiasing);
    const Corrections corrections = photo.model.empty() ? Corrections{} : correctionsOf(photo);
    withHalo(painter, theme::doubt, 2, [&] {
        for (const Mark& mark : corrections.added) {
            painter.drawRect(QRectF(view.toScreen(mark.centre) - QPointF(8, 8), QSizeF(16, 16)));
        }
        for (const Mark& mark : corrections.removed) {
            const QPointF at = view.toScreen(mark.centre);
            painter.drawLines(
                QList<QPointF>{at - QPointF(6, 6), at + QPointF(6, 6), at + QPointF(-6, 6), at + QPointF(6, -6)});
        }
    });
    painter.end();
    picture.setDevicePixelRatio(1);
    return picture;
}

QString figuresOf(const CountedPhoto& photo) {
    QString text = QString("Confirmed: %1.").arg(countMarks(photo.chains));
    if (photo.model.empty()) {
        text += " Marked by hand, without a model.";
    } else {
        const Corrections corrections = correctionsOf(photo);
        text += QString(" The model counted %1. Corrections: %2 added (□), %3 removed (×).")
                    .arg(countMarks(photo.proposed))
                    .arg(corrections.added.size())
                    .arg(corrections.removed.size());
    }
    return photo.ownCount < 0
               ? text
               : text + QString(" Counted by a person before seeing the model's count: %1.").arg(photo.ownCount);
}

QString photoSection(const CountedPhoto& photo, const Case& surgery, const PhotoShelf& shelf,
                     std::map<QString, QImage>& pictures) {
    QString section = html::tag("p", html::text("b", toQt(photo.file.name)) + "<br>" + figuresOf(photo));
    if (signedBytes(photo, surgery, shelf)) {
        const PhotoImage image(shelf.pathOf(photo.file));
        const QRectF whole(0, 0, photo.file.width, photo.file.height);
        const auto place = [&](const QRectF& area, double share) {
            const QString name = QString("picture%1").arg(pictures.size());
            const QSizeF size =
                QSizeF((pictures[name] = pictureOf(image, photo, area)).size()) * (share / pictureRatio);
            return QString(R"(<img src="%1" width="%2" height="%3"> )")
                .arg(name)
                .arg(qRound(size.width()))
                .arg(qRound(size.height()));
        };
        const QRectF close = areaOfMarks(photo.chains, whole);
        section += html::tag("p", close.width() * close.height() < 0.6 * whole.width() * whole.height()
                                      ? place(close, 0.8) + place(whole, 0.26)
                                      : place(whole, 1));
    } else {
        section += html::text("p", surgery.isPurged(photo.file.hash) ? "The photo was purged."
                                                                     : "⚠ The photo is missing or was altered.");
    }
    const QString model = photo.model.empty()
                              ? ""
                              : QString("\nModel SHA-256 %1, threshold %2").arg(toQt(photo.model)).arg(photo.threshold);
    return section + html::tag("p", html::text("small", "Photo SHA-256 " + toQt(photo.file.hash) + model));
}

QString titleIn(const Case& surgery, const SignedCount& one) {
    const bool stands = std::ranges::count(surgery.standing(), &one) > 0;
    return toQt(titleOf(one.count.phase)) +
           (one.count.amends > 0 ? QString(", amending record %1").arg(one.count.amends) : "") +
           (stands ? "" : " (amended later)");
}

QString countSection(const Case& surgery, const SignedCount& one) {
    QList<QStringList> rows;
    for (const BalanceLine& line : balanceOf(surgery, one.count, one.stamp.record).lines) {
        rows << cellsOf(line);
    }
    QStringList notes;
    if (one.count.amends > 0) {
        notes << "Reason: " + toQt(one.count.reason);
    }
    for (const TypedLine& line : one.count.lines) {
        notes << toQt(std::format("Typed: {}, {} seen, {} elsewhere{}", line.item, line.seen, line.elsewhere,
                                  line.where.empty() ? "" : " (" + line.where + ')'));
    }
    for (const std::string& query : one.count.queries) {
        notes << "Queried, and checked by the signers: " + toQt(query);
    }
    return html::text("p", QString("Record %1. Signed by %2 on %3.")
                               .arg(QString::number(one.stamp.record), toQt(joined(one.stamp.authors, " and ")),
                                    when(one.stamp))) +
           html::table(balanceHeads(), rows) + (notes.isEmpty() ? "" : html::text("p", notes.join('\n')));
}

QString summaryOf(const Case& surgery) {
    QList<QStringList> counts;
    for (const SignedCount& one : surgery.counts) {
        const Balance balance = balanceOf(surgery, one.count, one.stamp.record);
        const BalanceLine& ringed = balance.lines.front();
        const QString agreement = balance.differs() ? "⚠ " + toQt(balance.differences()) : "agrees";
        counts << QStringList{titleIn(surgery, one), localTime(one.stamp.made), QString::number(ringed.total()),
                              balance.compared ? agreement : "–", toQt(joined(one.stamp.authors))};
    }
    std::map<int64_t, QStringList> events;
    const auto add = [&](const Stamp& stamp, const std::string& text) {
        events[stamp.record] = {localTime(stamp.made), toQt(joined(stamp.authors)), toQt(text)};
    };
    for (const LogEntry& entry : surgery.log) {
        add(entry.stamp, entry.text);
    }
    for (const Closure& closure : surgery.closures) {
        add(closure.stamp, "Closed as " + keyOf(closure.ending) + ". " + closure.reason);
    }
    for (const Purge& purge : surgery.purges) {
        add(purge.stamp, "Photos purged. " + purge.reason);
    }

    const Closure* closure = surgery.closure();
    return html::text("h1", "Count record: " + toQt(surgery.reference)) +
           html::text("h2", closure == nullptr ? "Not closed" : "Closed as " + toQt(surgery.state())) +
           html::text("p", (closure == nullptr || closure->reason.empty() ? "" : toQt(closure->reason) + '\n') +
                               "Opened on " + when(surgery.opened) + '.') +
           html::table({"Count", "Signed", "Ringed", "Result", "Signers"}, counts) +
           (events.empty() ? ""
                           : html::text("h2", "Log") + html::table({"Time", "By", "Entry"}, QMap(events).values())) +
           html::tag(
               "p",
               html::text("small", "People confirmed every count. Chainlook is an aid without clinical validation, and "
                                   "its model sees only ringed instruments. Names are typed, not authenticated.\n" +
                                       QString("Last record: %1, SHA-256 %2")
                                           .arg(surgery.latest.record)
                                           .arg(toQt(surgery.latest.hash))));
}

std::string pdfOf(const Case& surgery, const PhotoShelf& shelf) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle("Count record: " + toQt(surgery.reference));
    writer.setPageSize(QPageSize::A4);
    writer.setPageMargins({0, 0, 0, 0});
    QTextDocument document;
    CaseReport(surgery, shelf).fill(document);
    document.print(&writer);
    return buffer.data().toStdString();
}

} // namespace

CaseReport::CaseReport(const Case& surgery, const PhotoShelf& shelf) : html(summaryOf(surgery)) {
    for (const SignedCount& one : surgery.counts) {
        html += QString(R"(<h2 style="page-break-before:%1">)").arg(one.count.photos.empty() ? "auto" : "always") +
                (toQt(surgery.reference) + ": " + titleIn(surgery, one)).toHtmlEscaped() + "</h2>" +
                countSection(surgery, one);
        for (const CountedPhoto& photo : one.count.photos) {
            html += photoSection(photo, surgery, shelf, pictures);
        }
    }
}

void CaseReport::fill(QTextDocument& document) const {
    document.setDefaultStyleSheet("body { color: black; font-size: 10pt } th { text-align: left; background: #e4e6e9 } "
                                  "td, th { padding: 3px 6px }");
    document.setHtml(html::tag("body", html));
    for (const auto& [name, picture] : pictures) {
        document.addResource(QTextDocument::ImageResource, QUrl(name), picture);
    }
}

fs::path exportCase(const Case& surgery, const PhotoShelf& shelf, const fs::path& parent) {
    static const QRegularExpression unsafe(R"([^\w-]+)", QRegularExpression::UseUnicodePropertiesOption);
    const std::string name = "case-" + toQt(surgery.reference).replace(unsafe, "_").left(50).toStdString();
    fs::path folder = parent / name;
    for (int copy = 2; fs::exists(folder); ++copy) {
        folder = parent / std::format("{}-{}", name, copy);
    }
    const auto write = [&](const char* file, const Json& json) { writeFile(folder / file, json.dump(2) + '\n'); };
    try {
        writeFile(folder / "case.pdf", pdfOf(surgery, shelf));
        writeFile(folder / "case.csv", caseCsv(surgery));
        write("case.json", caseJson(surgery));
        write("case.fhir.json", caseFhir(surgery));
        for (const SignedCount& one : surgery.counts) {
            for (const CountedPhoto& photo : one.count.photos) {
                if (std::optional<std::string> bytes = signedBytes(photo, surgery, shelf)) {
                    const std::string clean = cleanCopy(std::move(*bytes), photo.file.name);
                    writeFile(folder / "photos" / (photo.file.hash + std::string(extensionByContent(clean))), clean);
                }
            }
        }
    } catch (...) {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
        throw;
    }
    return folder;
}

} // namespace chainlook
