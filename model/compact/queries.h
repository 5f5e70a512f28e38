#pragma once

#include "model/layers.h"
#include "model/prediction.h"

namespace chainlook::model {

struct Peaks {
    Tensor centres; ///< [B, K, 2] in pixels.
    Tensor logits;  ///< [B, K]
    Tensor present; ///< [B, K]
};

/// The local maxima of `similarity` that are not negligible, strongest first; at most `limit` a photo, or all for 0.
Peaks findPeaks(const Tensor& similarity, int64_t limit);

/// Makes queries of the places most similar to the text and exemplars. Each carries the features under it.
struct QuerySelection : Module {
    explicit QuerySelection(int64_t width);
    /// `fine` is [B, D, H / 4, W / 4] and `subject` [B, D]. Each cell is compared four times, once for each quarter.
    [[nodiscard]] Tensor similarity(const Tensor& fine, const Tensor& subject) const;
    /// [B, K, D]
    [[nodiscard]] Tensor content(const Peaks& peaks, const Tensor& fine, const Tensor& coarse) const;
    [[nodiscard]] Prediction propose(const Peaks& peaks, const Tensor& queries) const;

    Ptr<Linear> toQuarters;
    Tensor bias;
    Ptr<Linear> toContent;
    Ptr<LayerNorm> norm;
    Ptr<Mlp> toGeometry;
};

} // namespace chainlook::model
