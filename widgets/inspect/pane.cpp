#include "widgets/inspect/pane.h"

#include "dataset/geometry/linking.h"
#include "widgets/common/actions.h"
#include "widgets/common/convert.h"
#include "widgets/common/parts.h"
#include "widgets/common/theme.h"
#include "widgets/inspect/comparison.h"

#include <QBoxLayout>
#include <QPainterPath>

namespace chainlook {
namespace {

/// Darkens what is not attended to, and tints what is.
void paintHeat(QPainter& painter, const HeatMap& map, const Viewport& view) {
    if (map.values.empty()) {
        return;
    }
    QImage image(map.columns, static_cast<int>(map.values.size()) / map.columns, QImage::Format_ARGB32);
    for (int i = 0; i < std::ssize(map.values); ++i) {
        const float heat = std::sqrt(std::clamp(map.values[i], 0.F, 1.F));
        image.setPixelColor(i % map.columns, i / map.columns,
                            QColor::fromRgbF(heat, 0.75F * heat * heat, 0.15F * heat, 0.62F));
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(QRectF(view.toScreen(map.topLeft), view.toScreen(map.bottomRight)), image);
}

} // namespace

void Pane::Viewer::press(Canvas& /*canvas*/, Document& /*document*/, const QMouseEvent& event) {
    m_held = event.position();
}

void Pane::Viewer::move(Canvas& canvas, Document& /*document*/, const QMouseEvent& event) {
    if (m_held) {
        canvas.panBy(event.position() - std::exchange(*m_held, event.position()));
    }
}

void Pane::Viewer::paint(QPainter& painter, const Canvas& canvas, const Document& document) const {
    const Layers& layers = m_pane.m_layers;
    if (!m_pane.m_reply || !canvas.showsMarks()) {
        return;
    }
    if (layers.heat != nullptr) {
        paintHeat(painter, m_pane.m_reply->explanation.*layers.heat, canvas.view());
    }
    if (layers.walked) {
        m_pane.paintAttention(painter, *layers.walked - 1);
        return;
    }
    if (layers.truth) {
        paintTruth(painter, document.chains(), canvas.view());
        paintMistakes(painter, m_pane.m_mistakes, canvas.view());
    }
    if (layers.gaps) {
        paintGapErrors(painter, m_pane.m_mistakes, canvas.view());
    }
}

Pane::Pane() : m_canvas(new Canvas), m_caption(makeLabel({})) {
    m_canvas->setTool(&m_viewer);
    m_canvas->setCursor(Qt::OpenHandCursor);
    m_caption->setObjectName("verdict");
    m_caption->setMargin(6);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(1, 0, 1, 0);
    column->setSpacing(0);
    column->addWidget(m_caption);
    column->addWidget(m_canvas, 1);
    connect(&m_worker, &WorkerClient::replied, this, [this](const CountReply& reply) {
        if (reply.id != m_request) {
            return;
        }
        if (reply.error.empty()) {
            m_reply = reply;
            refresh();
            emit counted();
        } else {
            showError(this, toQt(reply.error));
        }
    });
}

void Pane::display(Document* document, const fs::path& photo, const fs::path& model, Stage stage,
                   const QString& title) {
    m_stage = stage;
    m_title = title;
    if (m_document != document) {
        m_document = document;
        m_canvas->setDocument(document);
        connect(document, &Document::changed, this, &Pane::refresh);
    }
    if (std::exchange(m_photo, photo) != photo || m_worker.model() != model) {
        m_reply.reset();
        m_worker.setModel(model);
        m_request = m_worker.count({.photo = photo, .explain = true}, WorkerClient::Priority::Now);
    }
    refresh();
}

void Pane::setLayers(const Layers& layers) {
    m_layers = layers;
    refresh();
}

void Pane::refresh() {
    m_chains.clear();
    if (!m_reply || !m_document) {
        m_caption->setText(m_title + "\nCounting…");
        m_canvas->setPreview(Chains{});
        return;
    }
    Marks marks = m_reply->explanation.*m_stage;
    std::erase_if(marks,
                  [&](const Mark& mark) { return mark.score < m_layers.threshold.value_or(m_reply->threshold); });
    m_chains = linkChains(marks);
    m_mistakes = findMistakes(m_document->chains(), marks);
    m_caption->setText(m_title + '\n' +
                       verdictText(countMarks(m_chains), countMarks(m_document->chains()), m_mistakes));
    Chains shown = m_chains;
    std::vector<MarkPlace> ahead;
    for (int number = m_layers.walked.value_or(countMarks(shown)) + 1; number <= countMarks(shown); ++number) {
        ahead.push_back(placeOfNumber(shown, number));
    }
    removeMarks(shown, ahead);
    m_canvas->setPreview(std::move(shown));
}

void Pane::paintAttention(QPainter& painter, int mark) const {
    const Marks marks = flatten(m_chains);
    if (!m_reply || mark < 0 || mark >= std::ssize(marks)) {
        return;
    }
    const std::vector<double> weights = attentionMatrix(m_reply->explanation, m_layers.attentionLayer, marks)[mark];
    const QPointF from = m_canvas->view().toScreen(marks[mark].centre);
    for (size_t i = 0; i < marks.size(); ++i) {
        const QPointF to = m_canvas->view().toScreen(marks[i].centre);
        QPainterPath arc(from);
        arc.quadTo((from + to) / 2 + toQt(perpendicular(toPoint(to - from))) * 0.9, to);
        if (weights[i] > 0.02) {
            withHalo(painter, theme::doubt, 0.8 + 12 * weights[i], [&] { painter.drawPath(arc); });
        }
    }
    withHalo(painter, Qt::white, 2, [&] { painter.drawEllipse(from, 12, 12); });
}

} // namespace chainlook
