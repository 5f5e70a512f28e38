#pragma once

#include "dataset/geometry/random.h"
#include "dataset/photos/view.h"
#include "training/jobs/examples.h"

#include <map>

namespace chainlook {

/// Whole photos to cut crops from. Decoding one costs more than a training step, so where they do not all fit in
/// memory, crops come from a window that slides slowly over them.
class PhotoPool {
public:
    struct Drawn {
        const Example& example;
        PhotoPyramid& pixels;
    };

    explicit PhotoPool(Examples examples, double residentPixels = 200e6);

    [[nodiscard]] size_t size() const { return m_examples.size(); }
    /// Valid until the next draw.
    Drawn draw(int64_t step, Random& random);

private:
    Examples m_examples;
    int64_t m_window = 1;
    double m_photosAStep = 0;
    std::map<int64_t, PhotoPyramid> m_decoded; ///< By place in the endless repetition of the examples.
};

} // namespace chainlook
