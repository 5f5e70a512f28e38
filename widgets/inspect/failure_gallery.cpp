#include "widgets/inspect/failure_gallery.h"

#include "widgets/common/background.h"
#include "widgets/common/convert.h"
#include "widgets/common/theme.h"
#include "widgets/inspect/comparison.h"

namespace chainlook {
namespace {

constexpr QSize pictureSize(296, 200);
constexpr int mostShown = 300;

} // namespace

FailureGallery::FailureGallery() {
    setObjectName("failures");
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setIconSize(pictureSize);
    setGridSize(pictureSize + QSize(16, 68));
    setWordWrap(true);
    m_painter.setMaxThreadCount(1);
}

FailureGallery::~FailureGallery() {
    m_painter.clear();
}

void FailureGallery::setEvaluation(const Evaluation& evaluation, const PhotoShelf& shelf) {
    m_painter.clear();
    clear();
    ++m_generation;
    QPixmap blank(pictureSize);
    blank.fill(theme::well);
    for (const PhotoResult& result : evaluation.photos) {
        if (result.mistakes.total() == 0 || count() == mostShown) {
            break;
        }
        addItem(new QListWidgetItem(blank, shortName(result.photo.file.name).left(36) + '\n' +
                                               verdictText(result.count(), result.trueCount(), result.mistakes)));
        inBackground(
            this, [result, shelf] { return mistakePicture(result, shelf, pictureSize); },
            [this, row = count() - 1, generation = m_generation](const QImage& picture) {
                if (generation == m_generation) {
                    item(row)->setIcon(QPixmap::fromImage(picture));
                }
            },
            &m_painter);
    }
}

} // namespace chainlook
