#include "widgets/inspect/report.h"

#include "widgets/common/convert.h"
#include "widgets/common/figures_table.h"
#include "widgets/common/html.h"
#include "widgets/inspect/comparison.h"

namespace chainlook {
namespace {

constexpr size_t mostPictures = 24;

QString embedded(const QImage& image, const char* format, const QString& description) {
    return QString(R"(<img width="%1" alt="%2" src="data:image/%3;base64,%4">)")
        .arg(QString::number(image.deviceIndependentSize().width()), description.toHtmlEscaped(), format,
             encodeImage(image, format).toBase64());
}

QString chartHtml(const Chart& chart, QSize size) {
    return embedded(chartImage(chart, size), "png", chart.title);
}

QString gallery(const Evaluation& evaluation, const PhotoShelf& shelf, size_t most) {
    std::vector<QString> figures(
        std::min<size_t>(most, std::ranges::count_if(evaluation.photos,
                                                     [](const PhotoResult& one) { return one.mistakes.total() > 0; })));
    forEachInParallel(figures.size(), [&](size_t i) {
        const PhotoResult& result = evaluation.photos[i];
        const QString verdict = verdictText(result.count(), result.trueCount(), result.mistakes);
        figures[i] =
            html::tag("figure", embedded(mistakePicture(result, shelf, {480, 320}), "jpeg", verdict) +
                                    html::tag("figcaption",
                                              html::text("b", shortName(result.photo.file.name)) + "<br>" + verdict));
    });
    return html::text("p", figures.empty() ? "There are none." : comparisonLegend) +
           QStringList(figures.begin(), figures.end()).join('\n');
}

std::string page(const QString& title, const QString& body) {
    return ("<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\">" + html::text("title", title) +
            "<style>body{font:15px sans-serif;background:#1f2124;color:#e8eaed;margin:2em auto;max-width:1020px}"
            "td,th{padding:3px 18px 3px "
            "0;text-align:left}figure{display:inline-block;vertical-align:top;width:480px;margin:0 20px 20px 0}"
            "img{margin-right:20px}</style>\n" +
            html::text("h1", title) + body + "</html>\n")
        .toStdString();
}

QString basisOf(const Evaluation& evaluation) {
    return toQt(counted(evaluation.scores.photos, "approved photo") + " of the split “" + evaluation.split + "”");
}

} // namespace

std::string evaluationReport(const Evaluation& evaluation, const PhotoShelf& shelf) {
    QList<QStringList> rows;
    for (const Figure& figure : evaluation.figures()) {
        rows << QStringList{toQt(figure.title), figureText(figure)};
    }
    return page("Chainlook evaluation",
                html::text("p", toQt(evaluation.model.filename().native()) + " on " + basisOf(evaluation) + '.') +
                    html::table({"Figure", "Value"}, rows) +
                    html::tag("p", chartHtml(countsChart(evaluation), {480, 340}) +
                                       chartHtml(densityChart(evaluation), {480, 340})) +
                    html::text("h2", "Failures, worst first") + gallery(evaluation, shelf, mostPictures));
}

std::string ablationReport(const std::vector<AblationRow>& rows, const PhotoShelf& shelf) {
    QList<QStringList> cells;
    Chart chart{.title = "MAE"};
    QString pictures;
    for (const AblationRow& row : rows) {
        cells << QStringList{toQt(row.variant->title)};
        for (const char* key : {"mae", "rmse", "exact", "f1", "distance_mean", "iou"}) {
            cells.last() << toQt(row.spread(key).text());
        }
        chart.points << QPointF(static_cast<double>(chart.points.size()), row.spread("mae").mean);
        chart.spreads << row.spread("mae").deviation;
        chart.xNames << toQt(row.variant->name);
        pictures += html::text("h2", toQt(row.variant->title) + ": the first seed's worst photos") +
                    gallery(row.runs.front(), shelf, 2);
    }
    return page("Chainlook ablations",
                html::text("p", "Means and standard deviations over " +
                                    toQt(counted(std::ssize(rows.front().runs), "seed")) + ", on " +
                                    basisOf(rows.front().runs.front()) + '.') +
                    html::table({"Variant", "MAE", "RMSE", "Exact", "F1", "Mean distance", "Mean IoU"}, cells) +
                    html::tag("p", chartHtml(chart, {1000, 320})) + pictures);
}

} // namespace chainlook
