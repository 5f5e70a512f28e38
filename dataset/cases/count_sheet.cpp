#include "dataset/cases/count_sheet.h"

#include <QRegularExpression>
#include <QStringDecoder>

#include <format>

namespace chainlook {

namespace {

constexpr uintmax_t largestSheet = 2 * megabyte;
constexpr size_t mostItems = 2000;

using Rows = QList<QStringList>;

bool matches(const QString& text, const QRegularExpression& pattern) {
    return pattern.match(text).hasMatch();
}

QRegularExpression words(const QString& pattern) {
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

/// Excel's plain "CSV" is Windows-1252, and says so nowhere.
QString decoded(const std::string& bytes) {
    QStringDecoder unicode(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    const QString text = unicode(bytes);
    return unicode.hasError() ? QString(QStringDecoder("windows-1252")(bytes)) : text;
}

/// RFC 4180, but a quote within a cell, as in `Kelly 5.5"`, is only a character.
Rows split(const QString& text, QChar separator) {
    Rows rows(1);
    QString cell;
    bool quoted = false;
    for (qsizetype i = 0; i < text.size(); ++i) {
        const QChar c = text[i];
        if (c == '"' && quoted && text.mid(i + 1, 1) == '"') {
            cell += text[i++];
        } else if (c == '"' && (quoted || cell.trimmed().isEmpty())) {
            quoted = !quoted;
        } else if (quoted || (c != separator && c != '\n')) {
            cell += c;
        } else {
            rows.last() << std::exchange(cell, {}).simplified();
            if (c == '\n') {
                rows.emplace_back();
            }
        }
    }
    if (quoted) {
        throw std::runtime_error(std::format("row {}: a quotation mark is never closed", rows.size()));
    }
    return rows;
}

std::optional<int> quantityIn(const QString& cell) {
    static const QRegularExpression whole = words(R"(^x? ?([0-9]{1,4})([.,]0{1,2})? ?(x|ea\.?|each|pcs?\.?)?$)");
    const QRegularExpressionMatch match = whole.match(cell);
    return match.hasMatch() ? std::optional(match.captured(1).toInt()) : std::nullopt;
}

struct Columns {
    qsizetype firstRow = 0;
    qsizetype item = -1;
    qsizetype quantity = -1;
    qsizetype ringed = -1;
};

/// The first column that the earliest of `names` fits.
qsizetype columnNamed(const QStringList& row, const std::vector<QRegularExpression>& names) {
    for (const QRegularExpression& name : names) {
        if (const auto found = std::ranges::find_if(row, [&](const QString& cell) { return matches(cell, name); });
            found != row.end()) {
            return found - row.begin();
        }
    }
    return -1;
}

std::optional<Columns> columnsByHeading(const Rows& rows) {
    static const std::vector item{words(R"(^(item|instrument|product)[ _-]?(name|description)$)"),
                                  words("^instruments?$"), words(R"(^(description|name)$)"),
                                  words(R"(^(items?|type|article|product|instrument[ _-]type)$)")};
    static const std::vector quantity{
        words(R"(^((qty|quantity|count)\W*_?)?(expected|required|standard|par)(\W*_?(qty|quantity|count|level))?\W*$)"),
        words(R"(^(qty|quantity)\W*$)"), words("^(count|amount|pieces|pcs|total)$"), words("^number$")};
    static const std::vector ringed{words(R"(^(has[ _])?ring(ed|s|[ _-]handle[ds]?)\??$)")};
    for (qsizetype row = 0; row < rows.size(); ++row) {
        if (const Columns found{row + 1, columnNamed(rows[row], item), columnNamed(rows[row], quantity),
                                columnNamed(rows[row], ringed)};
            found.item >= 0 && found.quantity >= 0) {
            return found;
        }
    }
    return std::nullopt;
}

/// Without headings, only a name and a number to a row are clear.
std::optional<Columns> columnsByContent(const Rows& rows) {
    std::optional<Columns> found;
    for (qsizetype row = 0; row < rows.size(); ++row) {
        std::vector<qsizetype> numbers;
        std::vector<qsizetype> names;
        for (qsizetype column = 0; column < rows[row].size(); ++column) {
            if (!rows[row][column].isEmpty()) {
                (quantityIn(rows[row][column]) ? numbers : names).push_back(column);
            }
        }
        if (!numbers.empty() && numbers.size() + names.size() > 2) {
            return std::nullopt;
        }
        if (!found && numbers.size() == 1 && names.size() == 1) {
            found = {row, names[0], numbers[0]};
        }
    }
    return found;
}

/// A guess by the name, which people confirm before the sheet is used.
bool soundsRinged(const QString& item) {
    static const QRegularExpression ringed = words(
        R"(ringed|scissor|clamp|ha?emostat|needle (holder|driver)|kelly|crile|mosquito|allis|babcock|kocher|ochsner|pean|mixter|metzenbaum|towel clip|sponge (stick|forcep|hold)|ring forcep)");
    static const QRegularExpression notRinged = words("bulldog|micro|spring|castroviejo|retractor");
    return matches(item, ringed) && !matches(item, notRinged);
}

Sheet linesOf(const Rows& rows, const Columns& columns) {
    static const QRegularExpression total =
        words(R"(^((grand |sub-?)?totals?( (count|items|instruments|qty|quantity))?|sum)\W*$)");
    static const QRegularExpression yes = words("^(y|yes|true|1|x|✓)$");
    Sheet sheet;
    std::map<std::string, size_t> places;
    for (qsizetype row = columns.firstRow; row < rows.size(); ++row) {
        const QStringList& cells = rows[row];
        const bool repeatsHeading = columns.firstRow > 0 && cells == rows[columns.firstRow - 1];
        if (cells.join("").isEmpty() || repeatsHeading ||
            std::ranges::any_of(cells, [](const QString& cell) { return matches(cell, total); })) {
            continue;
        }
        const QString item = cells.value(columns.item);
        const std::optional<int> quantity = quantityIn(cells.value(columns.quantity));
        if (item.isEmpty() || !quantity) {
            throw std::runtime_error(std::format("row {}: {}", row + 1,
                                                 item.isEmpty() ? "the item has no name"
                                                                : "the quantity of “" + item.left(80).toStdString() +
                                                                      "” is not a whole number from 0 to 9999"));
        }
        const auto [place, isNew] = places.try_emplace(foldedName(item.toStdString()), sheet.size());
        if (isNew) {
            sheet.push_back({item.toStdString(), 0,
                             columns.ringed >= 0 ? matches(cells.value(columns.ringed), yes) : soundsRinged(item)});
        }
        sheet[place->second].quantity += *quantity;
    }
    if (sheet.empty() || sheet.size() > mostItems) {
        throw std::runtime_error(sheet.empty() ? "the sheet lists no items"
                                               : std::format("the sheet lists more than {} items", mostItems));
    }
    return sheet;
}

} // namespace

Sheet readCountSheet(const fs::path& file) {
    const std::string bytes = readFile(file, largestSheet);
    const QString text = decoded(bytes).replace("\r\n", "\n").replace('\r', '\n').remove(QChar(0x1A)) + '\n';
    if (text.contains(QChar(0))) {
        throw FileError(file, "this is not CSV text; in the spreadsheet, choose Save As and then CSV");
    }
    std::string cause = "cannot tell which columns hold the items and their quantities; head them Item and Quantity";
    for (const auto findColumns : {columnsByHeading, columnsByContent}) {
        for (const char separator : {'\t', ';', ',', '|'}) {
            bool isTheOne = false;
            try {
                const Rows rows = split(text, QLatin1Char(separator));
                if (const std::optional<Columns> columns = findColumns(rows)) {
                    isTheOne = true;
                    return linesOf(rows, *columns);
                }
            } catch (const std::runtime_error& error) {
                cause = error.what();
            }
            if (isTheOne) {
                throw FileError(file, cause);
            }
        }
    }
    throw FileError(file, cause);
}

} // namespace chainlook
