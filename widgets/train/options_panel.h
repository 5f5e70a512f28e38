#pragma once

#include "training/jobs/job_settings.h"

#include <QScrollArea>

#include <functional>

namespace chainlook {

/// The paper's settings, one field for each of `trainingOptions`, named by its key.
class OptionsPanel : public QScrollArea {
public:
    OptionsPanel();
    /// Throws if the choices contradict each other.
    [[nodiscard]] JobSettings settings() const;
    void reset();
    void setDefaults(const JobSettings& defaults);

private:
    struct Field {
        std::string key;
        std::function<nlohmann::json()> read;
        std::function<void(const nlohmann::json&)> write;
    };

    QWidget* addField(const TrainingOption& option, const nlohmann::json& usual);

    std::vector<Field> m_fields;
    JobSettings m_defaults;
};

} // namespace chainlook
