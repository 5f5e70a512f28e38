#include "widgets/label/history_panel.h"

#include "widgets/common/convert.h"
#include "widgets/common/parts.h"

#include <QBoxLayout>

namespace chainlook {

HistoryPanel::HistoryPanel(Workbench& bench, PhotoEditor& editor)
    : m_bench(bench), m_editor(editor), m_list(new QListWidget) {
    m_list->setObjectName("history");
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setUniformItemSizes(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setMinimumHeight(50);
    QAction* restore = makeAction(
        this, {Menu::Edit, "Restore version", {{"Ctrl+R"}}, "Go back to the version selected in the history"}, [this] {
            const QListWidgetItem* item = m_list->currentItem();
            if (item != nullptr && m_editor.document() != nullptr) {
                m_editor.document()->edit("Restore version",
                                          m_bench.project().version(item->data(Qt::UserRole).toLongLong()).chains);
            }
        });
    restore->setEnabled(false);
    connect(m_list, &QListWidget::currentRowChanged, restore, [restore](int row) { restore->setEnabled(row > 0); });
    connect(&editor, &PhotoEditor::changed, this, [this] { attempt(this, [this] { refresh(); }); });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(makeLabel("History", "heading"));
    column->addWidget(m_list, 1);
    column->addWidget(makeButton(restore));
}

void HistoryPanel::refresh() {
    const PhotoId photo = m_editor.document() != nullptr ? m_editor.document()->photo().id : 0;
    if (photo != m_shown.first) {
        m_list->clear();
        m_shown = {photo, 0};
    }
    int row = 0;
    for (const VersionRecord& version : m_bench.project().history(photo, m_shown.second)) {
        auto* item = new QListWidgetItem(QString("%1 → %2\n%3, %4")
                                             .arg(toQt(version.action), QString::number(version.marks),
                                                  toQt(version.author), localTime(version.made)));
        item->setData(Qt::UserRole, static_cast<qlonglong>(version.id));
        item->setToolTip("<qt>" + item->text().toHtmlEscaped().replace('\n', "<br>"));
        m_list->insertItem(row++, item);
        m_shown.second = std::max(m_shown.second, version.id);
    }
    if (row > 0) {
        m_list->setCurrentRow(-1);
    }
}

} // namespace chainlook
