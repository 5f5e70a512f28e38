#pragma once

#include "widgets/canvas/document.h"
#include "widgets/canvas/photo_image.h"
#include "widgets/canvas/tool.h"

#include <QPointer>
#include <QWidget>

namespace chainlook {

/// Shows a photo with its marks, zooms and pans, and passes other input to a tool.
class Canvas : public QWidget {
    Q_OBJECT

public:
    struct Options {
        bool boxes = false;
        bool hidden = false;
        bool loupe = false;
        Tone tone;
    };

    Canvas();

    /// Shows the whole of the photo, so that no unmarked handle is out of sight. Its pixels follow with `setImage`.
    void setDocument(Document* document);
    void setImage(PhotoImage image);
    [[nodiscard]] const PhotoImage& image() const { return m_image; }
    [[nodiscard]] bool hasImage() const { return !m_image.isNull(); }
    void setTool(Tool* tool);
    [[nodiscard]] QString hint() const { return m_tool->hint(); }
    [[nodiscard]] const Options& options() const { return m_options; }
    void setOptions(const Options& options);
    /// Shows these chains in place of the document's, while a gesture lasts.
    void setPreview(std::optional<Chains> chains);

    [[nodiscard]] const Viewport& view() const { return m_view; }
    /// Does not announce the move, so that two canvases can follow each other.
    void setView(Viewport view);
    [[nodiscard]] bool showsMarks() const { return !m_options.hidden && !m_hideHeld; }
    void showPhoto();
    /// Zooms to the marks, with the rings around them.
    void showMarks();
    /// Centres on a place, zoomed in at least until `size` photo pixels are easy to see.
    void showPlace(Point at, double size);
    void zoomBy(double factor, QPointF about);
    void panBy(QPointF step);

signals:
    void hintChanged(const QString& hint);
    /// It was zoomed or panned, and not merely resized.
    void moved(const chainlook::Viewport& view);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void frame(const QRectF& area);
    void moveTo(Viewport view);
    [[nodiscard]] QRectF photoArea() const;
    void dropGesture();
    void toTool(void (Tool::*handler)(Canvas&, Document&, const QMouseEvent&), const QMouseEvent& event);
    void paintMarks(QPainter& painter, const Viewport& view, const QRectF& area, bool numbers) const;
    void paintLoupe(QPainter& painter, QPointF at) const;

    QPointer<Document> m_document;
    Tool* m_tool = nullptr;
    PhotoImage m_image;
    QImage m_background; ///< The photo as last rendered; null once that is out of date.
    Viewport m_view;
    std::optional<QRectF> m_framed; ///< The part of the photo that stays in view when the canvas is resized.
    Options m_options;
    std::optional<Chains> m_preview;
    std::optional<QPointF> m_pointer;
    bool m_panning = false;
    bool m_spaceHeld = false;
    bool m_hideHeld = false;
};

} // namespace chainlook
