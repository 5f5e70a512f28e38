#pragma once

#include "dataset/geometry/random.h"
#include "dataset/photos/view.h"
#include "model/config.h"
#include "training/engine/examples.h"
#include "training/loop/batch.h"

#include <map>

namespace chainlook {

struct TrainingData {
    Examples photos;    ///< Whole photos, from which both looks are imitated.
    Examples crops;     ///< At the scale of a look already.
    Examples negatives; ///< Whole photos with nothing to count.
};

/// The crests to be found in `view`, in its pixels. Marks must have rings.
model::Targets targetsIn(const View& view, const Chains& chains);

/// Cuts augmented training crops that look like what the two looks see.
class Sampler {
public:
    static constexpr int side = 160;

    Sampler(TrainingData data, model::Description model, double exemplarChance);

    /// The same for the same `random`.
    Batch batch(int size, Random random);

private:
    PhotoPyramid& photo(const fs::path& file);
    [[nodiscard]] View chooseView(const Example& example, cv::Size size, bool isCrop, Random& random) const;

    TrainingData m_data;
    model::Description m_model;
    double m_exemplarChance;
    std::map<fs::path, PhotoPyramid> m_decoded;
    int64_t m_decodedPixels = 0;
};

} // namespace chainlook
