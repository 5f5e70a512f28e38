#pragma once

#include "widgets/canvas/canvas.h"
#include "widgets/canvas/mark_tool.h"
#include "widgets/common/background.h"

#include <QToolBar>

namespace chainlook {

/// A canvas with its tool bar and the actions that Count and Label share. It loads photos in the background, has them
/// counted, and keeps each photo's undo steps for as long as the project is open.
class PhotoEditor : public QWidget {
    Q_OBJECT

public:
    PhotoEditor(Workbench& bench, MarkTool::Mode mode);

    [[nodiscard]] Canvas& canvas() const { return *m_canvas; }
    [[nodiscard]] MarkTool& markTool() { return m_markTool; }
    /// Null while no photo is open.
    [[nodiscard]] Document* document() const { return m_document; }
    [[nodiscard]] bool isCounting() const;
    [[nodiscard]] QAction* nextDoubtAction() const { return m_nextDoubt; }

    void prependToToolBar(const QList<QAction*>& actions);
    void open(PhotoId id);
    void closePhoto();
    /// Decodes a photo ahead, so that opening it takes no time.
    void preload(const PhotoRecord& photo);
    /// Makes an action that is enabled while a photo is open and `enabled` holds for it.
    QAction* addEditAction(const ActionSpec& spec, const std::function<void(Document&)>& run,
                           const std::function<bool(const Document&)>& enabled = {});

signals:
    /// Another photo is open, or this one changed.
    void changed();
    /// A line for the status bar.
    void said(const QString& text);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Loaded {
        PhotoId id = 0;
        QFuture<Outcome<PhotoImage>> image;
    };

    QList<QAction*> makeEditActions();
    QList<QAction*> makeViewActions();
    void makeWalkActions();
    void stepDoubt(const Document& document, int step);
    void stepMark(Document& document, int step);

    Workbench& m_bench;
    MarkTool m_markTool;
    Canvas* m_canvas;
    QToolBar* m_toolBar = nullptr;
    QAction* m_nextDoubt = nullptr;
    std::map<PhotoId, std::unique_ptr<Document>> m_documents;
    Document* m_document = nullptr;
    std::deque<Loaded> m_loaded; ///< The most recently wanted last.
    int m_doubt = -1;
};

} // namespace chainlook
