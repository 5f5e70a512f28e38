#pragma once

#include "widgets/inspect/pane.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSlider>
#include <QTimer>

#include <QBoxLayout>

namespace chainlook {

/// One photo, with all that is known about how the model counted it.
class CloseLook : public QWidget {
    Q_OBJECT

public:
    explicit CloseLook(Workbench& bench);
    void addButtons(const QList<QAction*>& actions);

    void open(PhotoId id, const ModelEntry& model);
    [[nodiscard]] std::optional<PhotoId> photo() const;
    [[nodiscard]] Canvas& canvas() const { return m_main->canvas(); }
    void togglePlayback();

private:
    QWidget* makeControls();
    void arrangePanes();
    void takeCount();
    void applyLayers();
    void walk();

    Workbench& m_bench;
    std::unique_ptr<Document> m_document;
    ModelEntry m_model;
    std::vector<ModelEntry> m_others;
    PhotoImage m_image;
    Pane* m_main;
    Pane* m_beside;
    QSlider* m_threshold;
    QLabel* m_thresholdText;
    QCheckBox* m_truth;
    QCheckBox* m_gaps;
    QComboBox* m_besideChoice;
    QComboBox* m_heat;
    QComboBox* m_layer;
    QLabel* m_matrix;
    QBoxLayout* m_buttons = nullptr;
    QTimer m_player;
    std::optional<int> m_walked;
};

} // namespace chainlook
