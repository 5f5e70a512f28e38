#pragma once

#include "training/jobs/mistakes.h"
#include "widgets/canvas/canvas.h"

#include <QLabel>

namespace chainlook {

/// One canvas of the close look: one stage of one model's count, over the truth.
class Pane : public QWidget {
    Q_OBJECT

public:
    using Stage = Marks Explanation::*;

    struct Layers {
        bool truth = true;
        bool gaps = false;
        HeatMap Explanation::* heat = nullptr;
        int attentionLayer = 0;
        std::optional<double> threshold; ///< Else the model's own.
        std::optional<int> walked;       ///< During playback, how many marks are shown.
    };

    Pane();
    [[nodiscard]] Canvas& canvas() const { return *m_canvas; }
    /// Null until the model has answered.
    [[nodiscard]] const CountReply* reply() const { return m_reply ? &*m_reply : nullptr; }
    /// What is counted at this stage and threshold.
    [[nodiscard]] const Chains& chains() const { return m_chains; }

    void display(Document* document, const fs::path& photo, const fs::path& model, Stage stage, const QString& title);
    void setLayers(const Layers& layers);

signals:
    void counted();

private:
    /// Pans, and paints the layers.
    class Viewer : public Tool {
    public:
        explicit Viewer(const Pane& pane) : m_pane(pane) {}
        [[nodiscard]] QString hint() const override { return {}; }
        void press(Canvas& canvas, Document& document, const QMouseEvent& event) override;
        void move(Canvas& canvas, Document& document, const QMouseEvent& event) override;
        void release(Canvas& /*canvas*/, Document& /*document*/, const QMouseEvent& /*event*/) override { cancel(); }
        bool key(Canvas& /*canvas*/, Document& /*document*/, const QKeyEvent& /*event*/) override { return false; }
        void cancel() override { m_held.reset(); }
        void paint(QPainter& painter, const Canvas& canvas, const Document& document) const override;

    private:
        const Pane& m_pane;
        std::optional<QPointF> m_held;
    };

    void refresh();
    void paintAttention(QPainter& painter, int mark) const;

    Viewer m_viewer{*this};
    Canvas* m_canvas;
    QLabel* m_caption;
    WorkerClient m_worker{{}};
    QPointer<Document> m_document;
    fs::path m_photo;
    int64_t m_request = 0;
    std::optional<CountReply> m_reply;
    Stage m_stage = &Explanation::candidates;
    QString m_title;
    Layers m_layers;
    Chains m_chains;
    Mistakes m_mistakes;
};

} // namespace chainlook
