#include "widgets/inspect/comparison.h"

#include "dataset/geometry/rings.h"
#include "widgets/canvas/photo_image.h"
#include "widgets/common/convert.h"
#include "widgets/common/theme.h"

namespace chainlook {
namespace {

double radiusOf(const Mark& mark, const Viewport& view) {
    return std::clamp(0.5 * ringOf(mark).width * view.scale, 3.0, 11.0);
}

QRectF squareAround(QPointF centre, double radius) {
    return {centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)};
}

} // namespace

void paintTruth(QPainter& painter, const Chains& truth, const Viewport& view) {
    for (const Chain& chain : truth) {
        QPolygonF path;
        for (const Mark& mark : chain) {
            path << view.toScreen(mark.centre);
            withHalo(painter, Qt::white, 1, [&] { painter.drawRect(squareAround(path.last(), radiusOf(mark, view))); });
        }
        painter.setPen(QPen(Qt::white, 1, Qt::DotLine));
        painter.drawPolyline(path);
    }
}

void paintMistakes(QPainter& painter, const Mistakes& mistakes, const Viewport& view) {
    const auto each = [&](const Marks& marks, const auto& draw) {
        for (const Mark& mark : marks) {
            const QRectF box = squareAround(view.toScreen(mark.centre), radiusOf(mark, view) + 4);
            withHalo(painter, theme::doubt, 2, [&] { draw(box); });
        }
    };
    each(mistakes.misses, [&](const QRectF& box) { painter.drawRect(box); });
    each(mistakes.extras, [&](const QRectF& box) {
        painter.drawLine(box.topLeft(), box.bottomRight());
        painter.drawLine(box.topRight(), box.bottomLeft());
    });
    each(mistakes.doubles, [&](const QRectF& box) {
        painter.drawEllipse(box);
        painter.drawEllipse(box.adjusted(-4, -4, 4, 4));
    });
}

void paintGapErrors(QPainter& painter, const Mistakes& mistakes, const Viewport& view) {
    for (const Mistakes::Gap& gap : mistakes.gaps) {
        const double share = std::clamp((gap.predicted - gap.truth) / std::max(gap.truth, 1.0), -1.0, 1.0);
        const QPointF foot = view.toScreen(gap.at);
        withHalo(painter, std::abs(share) > 0.3 ? theme::doubt : theme::text, 2.5,
                 [&] { painter.drawLine(foot, foot + toQt(gap.across * (70 * share))); });
    }
}

QImage mistakePicture(const PhotoResult& result, const PhotoShelf& shelf, QSize size) {
    QRectF area;
    for (const Marks* marks : {&result.mistakes.misses, &result.mistakes.extras, &result.mistakes.doubles}) {
        for (const Mark& mark : *marks) {
            const double margin = (isElongated(mark) ? 2 : 9) * ringOf(mark).width;
            area |= boxOf(mark).adjusted(-margin, -margin, margin, margin);
        }
    }
    const QRectF whole(0, 0, result.photo.file.width, result.photo.file.height);
    area = area.intersects(whole) ? area & whole : whole;
    const double scale = std::min(size.width() / area.width(), size.height() / area.height());
    const Viewport view{scale, toPoint(QRectF({}, size).center() - area.center() * scale)};
    QImage picture = PhotoImage(shelf.pathOf(result.photo.file)).render(view, size, 1, {});
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    paintTruth(painter, result.truth, view);
    for (const Mark& mark : flatten(result.proposal.chains)) {
        const double radius = 0.7 * radiusOf(mark, view);
        withHalo(painter, theme::accent, 1.4, [&] { painter.drawEllipse(view.toScreen(mark.centre), radius, radius); });
    }
    paintMistakes(painter, result.mistakes, view);
    painter.end();
    return picture;
}

QString verdictText(int counted, int truth, const Mistakes& mistakes) {
    return QString("%1 counted, %2 true: %3%4")
        .arg(counted)
        .arg(truth)
        .arg(toQt(lowerCase(mistakes.summary())), mistakes.cancelOut() ? ", which cancel" : "");
}

Chart countsChart(const Evaluation& evaluation) {
    Chart chart{.title = "Predicted count", .xTitle = "True count", .diagonal = true};
    for (const PhotoResult& result : evaluation.photos) {
        chart.points << QPointF(result.trueCount(), result.count());
    }
    return chart;
}

Chart densityChart(const Evaluation& evaluation) {
    Chart chart{.title = "Count error", .xTitle = "Density: marks that would fit along the photo"};
    for (const PhotoResult& result : evaluation.photos) {
        chart.points << QPointF(result.density(), result.error());
    }
    return chart;
}

} // namespace chainlook
