#include "widgets/train/options_panel.h"

#include "widgets/common/convert.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QSpinBox>

namespace chainlook {

OptionsPanel::OptionsPanel() {
    auto* sheet = new QWidget;
    auto* form = new QFormLayout(sheet);
    form->setContentsMargins(0, 0, 6, 0);
    form->setVerticalSpacing(4);
    const nlohmann::json defaults = JobSettings{};
    for (const TrainingOption& option : trainingOptions()) {
        QWidget* field = addField(option, defaults.at(option.key));
        field->setObjectName(toQt(option.key));
        field->setToolTip(toQt(option.help + " (" + option.flag + ')'));
        if (defaults.at(option.key).is_boolean()) {
            form->addRow(field);
        } else {
            field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            field->setMinimumWidth(96);
            form->addRow(toQt(option.title), field);
        }
    }
    setWidget(sheet);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    reset();
}

QWidget* OptionsPanel::addField(const TrainingOption& option, const nlohmann::json& usual) {
    using Json = nlohmann::json;
    if (usual.is_boolean()) {
        auto* box = new QCheckBox(toQt(option.title));
        m_fields.push_back(
            {option.key, [=] { return Json(box->isChecked()); }, [=](const Json& value) { box->setChecked(value); }});
        return box;
    }
    if (usual.is_string()) {
        auto* list = new QComboBox;
        for (const std::string& choice : option.choices) {
            list->addItem(toQt(choice));
        }
        m_fields.push_back({option.key, [=] { return Json(list->currentText().toStdString()); },
                            [=](const Json& value) { list->setCurrentText(toQt(value.get<std::string>())); }});
        return list;
    }
    const bool whole = usual.is_number_integer();
    auto* number = new QDoubleSpinBox;
    number->setDecimals(whole ? 0 : (option.key == "rate" ? 6 : 2));
    number->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    number->setRange(option.least, option.most);
    number->setSpecialValueText(toQt(option.leastMeans));
    m_fields.push_back({option.key, [=] { return whole ? Json(std::llround(number->value())) : Json(number->value()); },
                        [=](const Json& value) { number->setValue(value); }});
    return number;
}

JobSettings OptionsPanel::settings() const {
    nlohmann::json chosen = m_defaults;
    for (const Field& field : m_fields) {
        chosen[field.key] = field.read();
    }
    return chosen;
}

void OptionsPanel::setDefaults(const JobSettings& defaults) {
    m_defaults = defaults;
    reset();
}

void OptionsPanel::reset() {
    const nlohmann::json defaults = m_defaults;
    for (const Field& field : m_fields) {
        field.write(defaults.at(field.key));
    }
}

} // namespace chainlook
