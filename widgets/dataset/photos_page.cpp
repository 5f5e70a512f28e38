#include "widgets/dataset/photos_page.h"

#include "dataset/formats/source.h"
#include "widgets/common/convert.h"
#include "widgets/common/parts.h"

#include <QBoxLayout>

namespace chainlook {
namespace {

template <typename Rule>
using Choices = std::vector<std::pair<QString, Rule>>;

const Choices<PhotoFilter::Accept>& statusChoices() {
    const auto is = [](Status status) {
        return [status](const PhotoRecord& p) { return !p.removed && p.status == status; };
    };
    static const Choices<PhotoFilter::Accept> choices{
        {"Any status", isPresent},
        {"Unlabelled", is(Status::Unlabelled)},
        {"Proposed", is(Status::Proposed)},
        {"Edited", is(Status::Edited)},
        {"Approved", is(Status::Approved)},
        {"Doubtful", [](const PhotoRecord& p) { return !p.removed && p.status != Status::Approved && p.doubts > 0; }},
        {"Removed", std::mem_fn(&PhotoRecord::removed)}};
    return choices;
}

const Choices<PhotoFilter::Before>& orderChoices() {
    static const Choices<PhotoFilter::Before> choices{
        {"As added", orderBy(std::mem_fn(&PhotoRecord::id))},
        {"By name", orderBy([](const PhotoRecord& p) { return std::string_view(p.file.name); })},
        {"Most marks first", orderBy([](const PhotoRecord& p) { return -p.marks; })},
        {"Fewest marks first", orderBy(std::mem_fn(&PhotoRecord::marks))},
        {"Most doubts first", orderBy([](const PhotoRecord& p) { return -p.doubts; })}};
    return choices;
}

QComboBox* makeChooser(const QString& name, const auto& choices) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(name);
    for (const auto& choice : choices) {
        box->addItem(choice.first);
    }
    return box;
}

QSpinBox* makeLimit(const QString& name, int value) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setToolTip(name);
    box->setRange(0, maxMarksPerPhoto);
    box->setValue(value);
    return box;
}

} // namespace

PhotosPage::PhotosPage(PhotoListModel* photos)
    : m_filter(new PhotoFilter(photos)), m_grid(new PhotoGrid(m_filter, 184)), m_search(new QLineEdit),
      m_status(makeChooser("Status", statusChoices())), m_split(makeChooser("Split", Choices<int>{{"Any split", 0}})),
      m_fewest(makeLimit("Fewest marks", 0)), m_most(makeLimit("Most marks", maxMarksPerPhoto)),
      m_order(makeChooser("Order", orderChoices())), m_summary(makeLabel({}, "quiet")) {
    m_search->setObjectName("Search");
    m_search->setPlaceholderText("Search names");
    m_search->setClearButtonEnabled(true);
    for (const Split split : allSplits) {
        m_split->addItem(toQt(nameOf(split)));
    }
    auto* filters = new QHBoxLayout;
    filters->addWidget(m_search, 1);
    for (QWidget* control : std::initializer_list<QWidget*>{m_status, m_split, makeLabel(" Marks", "quiet"), m_fewest,
                                                            makeLabel("to", "quiet"), m_most, m_order}) {
        filters->addWidget(control);
    }
    auto* column = new QVBoxLayout(this);
    column->addLayout(filters);
    column->addWidget(m_grid, 1);
    column->addWidget(m_summary);
    setFocusProxy(m_grid);

    connect(m_search, &QLineEdit::textChanged, this, &PhotosPage::arrange);
    for (const QComboBox* box : {m_status, m_split, m_order}) {
        connect(box, &QComboBox::currentIndexChanged, this, &PhotosPage::arrange);
    }
    for (const QSpinBox* box : {m_fewest, m_most}) {
        connect(box, &QSpinBox::valueChanged, this, &PhotosPage::arrange);
    }
    whenRowsChange(m_filter, this, [this] { summarise(); });
}

void PhotosPage::arrange() {
    const auto accept = [status = statusChoices()[m_status->currentIndex()].second, split = m_split->currentIndex() - 1,
                         fewest = m_fewest->value(), most = m_most->value(),
                         text = m_search->text().trimmed()](const PhotoRecord& photo) {
        return status(photo) && (split < 0 || photo.split == allSplits.at(split)) && photo.marks >= fewest &&
               photo.marks <= most && (text.isEmpty() || toQt(photo.file.name).contains(text, Qt::CaseInsensitive));
    };
    m_filter->arrange(accept, orderChoices()[m_order->currentIndex()].second);
}

void PhotosPage::summarise() {
    int64_t marks = 0;
    for (int row = 0; row < m_filter->rowCount(); ++row) {
        marks += m_filter->record(row).marks;
    }
    m_summary->setText(m_filter->rowCount() == 0
                           ? "No photo matches these filters."
                           : toQt(counted(m_filter->rowCount(), "photo") + " · " + counted(marks, "mark")));
}

} // namespace chainlook
