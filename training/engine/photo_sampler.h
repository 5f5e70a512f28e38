#pragma once

#include "training/engine/sampler.h"

namespace chainlook {

/// Whole photos, as the paper trains: each once an epoch, mirrored half the time, and at one of eleven sizes.
class PhotoSampler : public BatchSource {
public:
    PhotoSampler(Examples photos, double lookSide, double exemplarChance);

    Batch batch(int size, uint64_t seed, int64_t number) override;
    [[nodiscard]] double samplesAnEpoch() const override { return static_cast<double>(m_photos.size()); }

private:
    Examples m_photos;
    double m_lookSide;
    double m_exemplarChance;
};

} // namespace chainlook
