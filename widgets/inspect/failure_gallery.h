#pragma once

#include "training/studies/evaluation.h"

#include <QListWidget>
#include <QThreadPool>

namespace chainlook {

/// The photos with mistakes, worst first. Row n is the evaluation's photo n.
class FailureGallery : public QListWidget {
public:
    FailureGallery();
    ~FailureGallery() override;
    void setEvaluation(const Evaluation& evaluation, const PhotoShelf& shelf);

private:
    QThreadPool m_painter;
    int m_generation = 0;
};

} // namespace chainlook
