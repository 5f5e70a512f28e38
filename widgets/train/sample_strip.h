#pragma once

#include "training/jobs/examples.h"

#include <QWidget>

namespace chainlook {

/// A few photos side by side, with what the model in training finds on them.
class SampleStrip : public QWidget {
public:
    SampleStrip();
    /// Reads the list again if it has changed.
    void follow(const fs::path& list);
    [[nodiscard]] size_t count() const { return m_samples.size(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::pair<fs::path, fs::file_time_type> m_shown;
    std::vector<std::pair<Example, QImage>> m_samples;
};

} // namespace chainlook
