#include "widgets/count/own_count_page.h"

#include "widgets/common/background.h"
#include "widgets/common/form_dialog.h"
#include "widgets/common/parts.h"

#include <QPushButton>

namespace chainlook {

OwnCountPage::OwnCountPage(Workbench& bench) : m_bench(bench), m_canvas(new Canvas), m_number(new QSpinBox) {
    m_canvas->setOptions({.hidden = true});
    m_number->setObjectName("ownCount");
    m_number->setAccessibleName("Your count");
    m_number->setRange(-1, 9999);
    m_number->setSpecialValueText("?");
    auto* reveal = new QPushButton("Show the model's count");
    reveal->setProperty("role", "primary");
    const auto answer = [this] {
        if (m_number->value() >= 0 && m_document) {
            emit answered(m_document->photo().id, m_number->value());
        }
    };
    connect(reveal, &QPushButton::clicked, this, answer);
    connect(m_number, &QSpinBox::returnPressed, this, answer);
    connect(m_number, &QSpinBox::valueChanged, reveal, [reveal](int value) { reveal->setEnabled(value >= 0); });

    auto* side = new QWidget;
    side->setProperty("touch", true);
    side->setFixedWidth(380);
    auto* column = new QVBoxLayout(side);
    column->setSpacing(12);
    column->addWidget(makeLabel("How many ringed instruments do you count?", "title"));
    column->addWidget(withSteppers(m_number));
    column->addWidget(reveal);
    column->addWidget(
        makeLabel("The model's count stays hidden until you have entered yours. Both are recorded.", "quiet"));
    column->addStretch();
    fillWith(this, sideBySide(nullptr, m_canvas, side));
    setFocusProxy(m_number);
}

void OwnCountPage::ask(const PhotoRecord& photo) {
    if (m_document && m_document->photo().id == photo.id && isVisible()) {
        return;
    }
    auto document = std::make_unique<Document>(m_bench, photo.id);
    m_canvas->setDocument(document.get());
    m_document = std::move(document);
    m_number->setValue(-1);
    m_number->selectAll();
    inBackground(
        this, [file = m_bench.project().shelf().pathOf(photo.file)] { return PhotoImage(file); },
        [this, id = photo.id](const PhotoImage& image) {
            if (m_document->photo().id == id) {
                m_canvas->setImage(image);
            }
        });
}

} // namespace chainlook
