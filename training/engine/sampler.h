#pragma once

#include "dataset/geometry/random.h"
#include "dataset/photos/view.h"
#include "model/config.h"
#include "training/engine/photo_pool.h"
#include "training/loop/batch.h"

namespace chainlook {

struct TrainingData {
    Examples photos;    ///< Whole photos, from which both looks are imitated.
    Examples crops;     ///< At the scale of a look already.
    Examples negatives; ///< Whole photos with nothing to count.
    Examples rehearsal; ///< Crops of what the model knew before.
};

/// The crests to be found in `view`, in its pixels. Marks must have rings.
model::Targets targetsIn(const View& view, const Chains& chains);

/// Cuts augmented training crops that look like what the two looks see.
class Sampler {
public:
    static constexpr int side = 160;

    Sampler(TrainingData data, model::Description model, double exemplarChance);

    /// The same for the same arguments.
    Batch batch(int size, uint64_t seed, int64_t step);
    [[nodiscard]] double cropsAnEpoch() const;

private:
    void addCrop(Batch& batch, const Example& example, PhotoPyramid& pixels, bool isCrop, Random& random) const;
    [[nodiscard]] View chooseView(const Example& example, cv::Size size, bool isCrop, Random& random) const;

    PhotoPool m_photos;
    PhotoPool m_negatives;
    Examples m_crops;
    Examples m_rehearsal;
    model::Description m_model;
    double m_exemplarChance;
};

} // namespace chainlook
