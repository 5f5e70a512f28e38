#include "widgets/count/guided_check.h"

#include "widgets/common/convert.h"
#include "widgets/common/parts.h"

#include <QBoxLayout>

namespace chainlook {

GuidedCheck::GuidedCheck(PhotoEditor& editor, std::function<std::vector<std::string>(PhotoId)> types)
    : m_editor(editor), m_types(std::move(types)), m_strips(new RowStrips(22, 46)), m_prompt(makeLabel({}, "title")) {
    setProperty("touch", true);
    setFocusPolicy(Qt::StrongFocus);
    m_prompt->setObjectName("prompt");
    m_prompt->setContentsMargins(12, 6, 12, 6);
    const auto nextFive = [this] {
        const int doubts = static_cast<int>(m_doubts.size());
        const int last = doubts + countMarks(m_editor.document()->chains()) - 1;
        goTo(atDoubt() || m_step == last ? m_step + 1 : std::min(doubts + (currentNumber() / 5 + 1) * 5 - 1, last));
    };
    m_toggle = makeAction(this, {Menu::Edit, "Remove mark", {Qt::Key_X}, "Add or remove the mark at this step"},
                          [this] { toggle(atDoubt() ? m_doubts[m_step].at : Point{}, currentNumber()); });
    m_actions = {makeAction(this, {Menu::Go, "Back", {Qt::Key_Left}, "Go one step back"}, [this] { goTo(m_step - 1); }),
                 m_toggle,
                 makeAction(this, {Menu::Edit, "Take back", {Qt::Key_U}, "Undo the last change"},
                            [this] { m_editor.document()->undo(); }),
                 makeAction(this, {Menu::Go, "Leave", {Qt::Key_Escape}, "Leave the check; changes are saved already"},
                            [this] { finish(); }),
                 makeAction(this,
                            {Menu::Go, "Next five", {Qt::Key_Down, Qt::Key_PageDown}, "Go to the end of the next five"},
                            nextFive),
                 makeAction(this, {Menu::Go, "Next", {Qt::Key_Space, Qt::Key_Right, Qt::Key_Return}, "Go one step on"},
                            [this] { goTo(m_step + 1); })};

    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(10, 8, 10, 8);
    buttons->setSpacing(8);
    for (QAction* action : m_actions) {
        action->setEnabled(false);
        buttons->addWidget(makeButton(action, action == m_actions.last() ? "primary" : ""),
                           action == m_actions.last() ? 2 : 1);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_prompt);
    column->addWidget(m_strips->scrolling(), 1);
    column->addLayout(buttons);

    connect(m_strips, &RowStrips::tapped, this,
            [this](Point at, int number) { attempt(this, [&] { toggle(at, number); }); });
    connect(m_strips, &RowStrips::numberTapped, this,
            [this](int number) { goTo(static_cast<int>(m_doubts.size()) + number - 1); });
    connect(&editor, &PhotoEditor::changed, this, &GuidedCheck::refresh);
}

void GuidedCheck::start() {
    const Document& document = *m_editor.document();
    m_photo = document.photo().id;
    m_doubts = document.doubts();
    m_strips->setPhoto(m_editor.canvas().image(), document.chains(), m_doubts);
    for (QAction* action : m_actions) {
        action->setEnabled(true);
    }
    m_step = 0;
    refresh();
}

void GuidedCheck::finish() {
    m_photo = 0;
    for (QAction* action : m_actions) {
        action->setEnabled(false);
    }
    emit finished();
}

int GuidedCheck::currentNumber() const {
    const Chains& chains = m_editor.document()->chains();
    if (!atDoubt()) {
        return std::min(m_step - static_cast<int>(m_doubts.size()) + 1, countMarks(chains));
    }
    const std::optional<MarkPlace> there = nearestMark(chains, m_doubts[m_step].at, 0.7 * m_doubts[m_step].size);
    return there ? numberOf(chains, *there) : 0;
}

void GuidedCheck::goTo(int step) {
    m_step = std::max(step, 0);
    if (m_step >= std::ssize(m_doubts) + countMarks(m_editor.document()->chains())) {
        finish();
    } else {
        refresh();
    }
}

void GuidedCheck::toggle(Point at, int number) {
    Document& document = *m_editor.document();
    Chains chains = document.chains();
    if (number > 0) {
        removeMarks(chains, {placeOfNumber(chains, number)});
        document.edit("Remove mark", std::move(chains));
    } else if (document.nearestOnPhoto(at) == at) {
        const Mark mark = stampMark(chains, at, atDoubt() ? m_doubts[m_step].size : 12);
        insertMark(chains, bestPlace(chains, mark), mark);
        document.edit("Add mark", std::move(chains));
    }
}

void GuidedCheck::refresh() {
    if (!isActive()) {
        return;
    }
    const Document* document = m_editor.document();
    if (document == nullptr || document->photo().id != m_photo) {
        finish();
        return;
    }
    const Marks marks = flatten(document->chains());
    const int number = currentNumber();
    m_strips->setMarks(document->chains(), document->doubts(), m_types(m_photo));
    m_toggle->setText(number > 0 ? "Remove mark" : "Add mark");
    m_toggle->setEnabled(number > 0 || atDoubt());
    if (atDoubt()) {
        m_strips->setCurrent(m_doubts[m_step].at);
        m_prompt->setText(QString("◇ Doubt %1 of %2: %3")
                              .arg(m_step + 1)
                              .arg(m_doubts.size())
                              .arg(toQt(describe(m_doubts[m_step].kind))));
    } else {
        m_strips->setCurrent(number > 0 ? std::optional(marks[number - 1].centre) : std::nullopt);
        m_prompt->setText(
            QString("Mark %1 of %2. Tap a ring to add or remove its mark.").arg(number).arg(marks.size()));
    }
}

} // namespace chainlook
