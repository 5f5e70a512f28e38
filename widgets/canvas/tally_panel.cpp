#include "widgets/canvas/tally_panel.h"

#include "widgets/common/convert.h"
#include "widgets/common/parts.h"

namespace chainlook {
namespace {

QString originOf(const Document& document, bool counting) {
    const std::optional<Proposal>& proposal = document.proposal();
    if (document.photo().status == Status::Unlabelled) {
        return counting ? "Counting…" : "Not counted. Click each handle to mark it.";
    }
    const bool asProposed = proposal && proposal->chains == document.chains();
    if (asProposed && !document.labels().approved) {
        return "Counted by the model";
    }
    const QString own = document.labels().approved ? "Approved" : "Corrected by hand";
    return proposal && !asProposed ? own + QString("\nThe model counted %1").arg(countMarks(proposal->chains)) : own;
}

QString rowsOf(const Chains& chains) {
    constexpr size_t mostListed = 8;
    if (chains.size() < 2 || chains.size() > mostListed) {
        return chains.empty() ? "" : toQt(counted(std::ssize(chains), "row"));
    }
    QStringList sizes;
    for (const Chain& chain : chains) {
        sizes << QString::number(chain.size());
    }
    return toQt(counted(std::ssize(chains), "row")) + ": " + sizes.join(" + ");
}

QString noticeOf(const Document& document) {
    QStringList lines;
    if (const std::optional<Proposal>& proposal = document.proposal(); proposal && !document.labels().approved) {
        for (const Warning warning : proposal->warnings) {
            lines << toQt(describe(warning));
        }
    }
    if (std::ranges::count(document.doubts(), Doubt::Kind::Edge, &Doubt::kind) > 0) {
        lines << toQt(describe(Doubt::Kind::Edge)) + '.';
    }
    if (const int own = document.photo().ownCount;
        own >= 0 && own != countMarks(document.chains()) && document.photo().isCounted()) {
        lines << "⚠ Your count and the marks differ";
    }
    if (!document.doubts().empty()) {
        lines << "◇ " + toQt(counted(std::ssize(document.doubts()), "place")) + " to check";
    }
    return lines.join("\n\n");
}

} // namespace

TallyPanel::TallyPanel(const PhotoEditor& editor)
    : m_editor(editor), m_column(new QVBoxLayout(this)), m_head(new QBoxLayout(QBoxLayout::TopToBottom)),
      m_count(makeLabel({}, "count")), m_origin(makeLabel({})), m_rows(makeLabel({}, "quiet")),
      m_notice(makeLabel({}, "notice")), m_nextDoubt(makeButton(editor.nextDoubtAction())) {
    setFixedWidth(250);
    m_count->setObjectName("count");
    m_count->setAccessibleDescription("Number of marks");
    m_column->setContentsMargins(14, 6, 14, 14);
    m_column->setSpacing(8);
    auto* details = new QVBoxLayout;
    for (QLabel* label : {m_count, m_origin, m_rows, m_notice}) {
        label->setAlignment(Qt::AlignCenter);
        (label == m_count ? m_head : details)->addWidget(label);
    }
    m_head->addLayout(details);
    m_column->addLayout(m_head);
    m_column->addWidget(m_nextDoubt);
    connect(&editor, &PhotoEditor::changed, this, &TallyPanel::refresh);
}

void TallyPanel::setCompact(bool compact) {
    m_head->setDirection(compact ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    m_column->setContentsMargins(14, 6, 14, compact ? 0 : 14);
    refresh();
}

void TallyPanel::refresh() {
    const Document* document = m_editor.document();
    if (document == nullptr) {
        return;
    }
    m_count->setText(document->photo().status == Status::Unlabelled ? "–"
                                                                    : QString::number(countMarks(document->chains())));
    const int own = document->photo().ownCount;
    m_origin->setText(originOf(*document, m_editor.isCounting()) +
                      (own >= 0 ? QString("\nYou counted %1").arg(own) : ""));
    m_rows->setText(rowsOf(document->chains()));
    m_notice->setText(noticeOf(*document));
    m_notice->setVisible(!m_notice->text().isEmpty());
    m_nextDoubt->setVisible(!document->doubts().empty() && m_head->direction() == QBoxLayout::TopToBottom &&
                            !m_editor.isHidden());
}

} // namespace chainlook
