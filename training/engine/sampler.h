#pragma once

#include "dataset/geometry/random.h"
#include "dataset/photos/view.h"
#include "model/batch.h"
#include "model/config.h"
#include "training/engine/photo_pool.h"

namespace chainlook {

struct TrainingData {
    Examples photos;    ///< Whole photos, from which both looks are imitated.
    Examples crops;     ///< At the scale of a look already.
    Examples negatives; ///< Whole photos with nothing to count.
    Examples rehearsal; ///< Crops of what the model knew before.
};

/// The crests to be found in `view`, in its pixels. Marks must have rings.
model::Targets targetsIn(const View& view, const Chains& chains);

/// Boxes around `count` of the targets, drawn at random.
std::vector<model::Box> drawExemplars(const model::Targets& targets, int count, Random& random);

class BatchSource {
public:
    BatchSource() = default;
    BatchSource(const BatchSource&) = delete;
    BatchSource& operator=(const BatchSource&) = delete;
    virtual ~BatchSource() = default;

    /// The same for the same arguments.
    virtual Batch batch(int size, uint64_t seed, int64_t number) = 0;
    [[nodiscard]] virtual double samplesAnEpoch() const = 0;
};

/// Cuts augmented training crops that look like what the two looks see.
class Sampler final : public BatchSource {
public:
    static constexpr int side = 160;

    Sampler(TrainingData data, model::Description model, double exemplarChance);

    Batch batch(int size, uint64_t seed, int64_t number) override;
    [[nodiscard]] double samplesAnEpoch() const override;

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
