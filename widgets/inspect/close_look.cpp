#include "widgets/inspect/close_look.h"

#include "dataset/geometry/rings.h"
#include "widgets/common/background.h"
#include "widgets/common/convert.h"
#include "widgets/common/parts.h"
#include "widgets/common/theme.h"

#include <QFormLayout>

namespace chainlook {
namespace {

constexpr int matrixSide = 200;
constexpr size_t mostInMatrix = 1000;
constexpr int firstModelChoice = 3;

QPixmap matrixPicture(const std::vector<std::vector<double>>& matrix) {
    const auto count = static_cast<int>(matrix.size());
    QImage image(std::max(count, 1), std::max(count, 1), QImage::Format_RGB32);
    image.fill(theme::well);
    for (int row = 0; row < count; ++row) {
        for (int column = 0; column < count; ++column) {
            const auto share = static_cast<float>(std::min(1.0, std::sqrt(2 * matrix[row][column])));
            image.setPixelColor(
                column, row,
                QColor::fromRgbF(0.07F + 0.93F * share, 0.07F + 0.75F * share * share, 0.08F + 0.15F * share));
        }
    }
    return QPixmap::fromImage(image.scaled(matrixSide, matrixSide, Qt::IgnoreAspectRatio,
                                           count > matrixSide ? Qt::SmoothTransformation : Qt::FastTransformation));
}

} // namespace

CloseLook::CloseLook(Workbench& bench)
    : m_bench(bench), m_main(new Pane), m_beside(new Pane), m_threshold(new QSlider(Qt::Horizontal)),
      m_thresholdText(makeLabel({})), m_truth(new QCheckBox("True chains and mistakes")),
      m_gaps(new QCheckBox("Gap errors")), m_besideChoice(new QComboBox), m_heat(new QComboBox), m_layer(new QComboBox),
      m_matrix(new QLabel) {
    auto* panes = new QWidget;
    auto* row = new QHBoxLayout(panes);
    row->setContentsMargins({});
    row->addWidget(m_main, 1);
    row->addWidget(m_beside, 1);
    m_main->setObjectName("mainPane");
    m_beside->setObjectName("besidePane");
    m_beside->hide();
    fillWith(this, sideBySide(nullptr, panes, makeControls()));
    setFocusProxy(&canvas());
    for (const auto& [leader, follower] : {std::pair(m_main, m_beside), std::pair(m_beside, m_main)}) {
        connect(&leader->canvas(), &Canvas::moved, &follower->canvas(), &Canvas::setView);
    }
    connect(m_main, &Pane::counted, this, &CloseLook::takeCount);
    connect(&m_player, &QTimer::timeout, this, &CloseLook::walk);
}

QWidget* CloseLook::makeControls() {
    m_threshold->setRange(1, 99);
    m_truth->setChecked(true);
    m_heat->addItems({"None", "The caption's words", "CSL prompts"});
    m_matrix->setFixedSize(matrixSide, matrixSide);
    m_matrix->setToolTip("Row n shows which marks the mark n attends to. Both run in chain order.");
    auto* panel = new QWidget;
    panel->setFixedWidth(290);
    auto* column = new QVBoxLayout(panel);
    auto* form = new QFormLayout;
    form->addRow(m_thresholdText, m_threshold);
    form->addRow(m_truth);
    form->addRow(m_gaps);
    form->addRow("Beside it", m_besideChoice);
    form->addRow("Attention of", m_heat);
    form->addRow("Self-attention", m_layer);
    m_buttons = new QVBoxLayout;
    column->addLayout(form);
    column->addWidget(m_matrix, 0, Qt::AlignHCenter);
    column->addStretch();
    column->addLayout(m_buttons);
    for (const auto& [widget, name] :
         std::initializer_list<std::pair<QWidget*, const char*>>{{m_threshold, "threshold"},
                                                                 {m_gaps, "gaps"},
                                                                 {m_besideChoice, "beside"},
                                                                 {m_heat, "heat"},
                                                                 {m_layer, "layer"},
                                                                 {m_matrix, "matrix"}}) {
        widget->setObjectName(name);
    }
    for (QComboBox* choice : {m_besideChoice, m_heat, m_layer}) {
        choice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(choice, &QComboBox::currentIndexChanged, this,
                choice == m_besideChoice ? &CloseLook::arrangePanes : &CloseLook::applyLayers);
    }
    connect(m_threshold, &QSlider::valueChanged, this, &CloseLook::applyLayers);
    connect(m_truth, &QCheckBox::toggled, this, &CloseLook::applyLayers);
    connect(m_gaps, &QCheckBox::toggled, this, &CloseLook::applyLayers);
    return panel;
}

void CloseLook::addButtons(const QList<QAction*>& actions) {
    for (QAction* action : actions) {
        m_buttons->addWidget(makeButton(action));
    }
}

std::optional<PhotoId> CloseLook::photo() const {
    return m_document ? std::optional(m_document->photo().id) : std::nullopt;
}

void CloseLook::open(PhotoId id, const ModelEntry& model) {
    m_player.stop();
    m_walked.reset();
    m_model = model;
    m_others = m_bench.models();
    std::erase_if(m_others, [&](const ModelEntry& other) { return other.file == model.file; });
    {
        const QSignalBlocker quiet(m_besideChoice);
        const QString chosen = m_besideChoice->currentText();
        m_besideChoice->clear();
        m_besideChoice->addItems({"Nothing", "The first look", "Before duplicate removal"});
        for (const ModelEntry& other : m_others) {
            m_besideChoice->addItem(toQt(other.name()));
        }
        m_besideChoice->setCurrentText(chosen);
    }
    m_threshold->setValue(static_cast<int>(std::lround(100 * model.description.threshold)));
    const auto last = std::exchange(m_document, std::make_unique<Document>(m_bench, id));
    m_image = {};
    arrangePanes();
    inBackground(
        this, [file = m_bench.project().shelf().pathOf(m_document->photo().file)] { return PhotoImage(file); },
        [this, id](const PhotoImage& image) {
            if (photo() == id) {
                m_image = image;
                arrangePanes();
            }
        });
}

void CloseLook::arrangePanes() {
    if (!m_document) {
        return;
    }
    const fs::path file = m_bench.project().shelf().pathOf(m_document->photo().file);
    const int choice = m_besideChoice->currentIndex();
    m_main->display(m_document.get(), file, m_model.file, &Explanation::candidates,
                    shortName(m_document->photo().file.name));
    m_main->canvas().setImage(m_image);
    if (choice > 0) {
        const std::array<Pane::Stage, 3> stages{&Explanation::firstLook, &Explanation::beforeMerging,
                                                &Explanation::candidates};
        m_beside->display(m_document.get(), file,
                          choice < firstModelChoice ? m_model.file : m_others.at(choice - firstModelChoice).file,
                          stages.at(std::min(choice, firstModelChoice) - 1), m_besideChoice->currentText());
        m_beside->canvas().setImage(m_image);
    }
    if (m_beside->isHidden() != (choice <= 0)) {
        m_beside->setVisible(choice > 0);
        m_main->canvas().showPhoto();
        m_beside->canvas().showPhoto();
    }
    applyLayers();
}

void CloseLook::takeCount() {
    const std::vector<AttentionLink>& links = m_main->reply()->explanation.attention;
    const int layers = links.empty() ? 0 : std::ranges::max(links, {}, &AttentionLink::layer).layer + 1;
    while (m_layer->count() < layers) {
        m_layer->addItem(QString("Decoder layer %1").arg(m_layer->count() + 1));
    }
    applyLayers();
}

void CloseLook::applyLayers() {
    Pane::Layers layers{.truth = m_truth->isChecked(),
                        .gaps = m_gaps->isChecked(),
                        .heat =
                            std::to_array<HeatMap Explanation::*>({nullptr, &Explanation::text, &Explanation::prompts})
                                .at(m_heat->currentIndex()),
                        .attentionLayer = m_layer->currentIndex(),
                        .threshold = m_threshold->value() / 100.0,
                        .walked = m_walked};
    m_thresholdText->setText(QString("Threshold %1").arg(m_threshold->value() / 100.0, 0, 'f', 2));
    m_main->setLayers(layers);
    layers.walked.reset();
    // Another model has a threshold of its own.
    if (m_besideChoice->currentIndex() >= firstModelChoice) {
        layers.threshold.reset();
    }
    m_beside->setLayers(layers);
    Marks marks = flatten(m_main->chains());
    marks.resize(std::min(marks.size(), mostInMatrix));
    m_matrix->setPixmap(matrixPicture(attentionMatrix(
        m_main->reply() != nullptr ? m_main->reply()->explanation : Explanation{}, m_layer->currentIndex(), marks)));
}

void CloseLook::togglePlayback() {
    if (m_player.isActive()) {
        m_player.stop();
        m_walked.reset();
        applyLayers();
    } else {
        m_player.start(450);
        walk();
    }
}

void CloseLook::walk() {
    if (m_main->reply() == nullptr) {
        return;
    }
    const Marks marks = flatten(m_main->chains());
    const int next = m_walked.value_or(0);
    if (next >= std::ssize(marks)) {
        togglePlayback();
        canvas().showPhoto();
        return;
    }
    m_walked = next + 1;
    canvas().showPlace(marks[next].centre, ringOf(marks[next]).width);
    applyLayers();
}

} // namespace chainlook
