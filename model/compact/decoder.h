#pragma once

#include "model/prediction.h"
#include "model/tokens.h"

namespace chainlook::model {

/// One layer of the cross-modality decoder. A query attends to its nearest neighbours, to the tokens and to the image,
/// always in the frame of its own ring (along the row, along the crest; in ring widths). So it reasons alike
/// anywhere, in rows of any length.
struct DecoderLayer : Module {
    explicit DecoderLayer(const Config& config);
    /// Updates `queries` [B, K, D] and refines `previous`. `present` is [B, K] and `fine` [B, D, H / 4, W / 4].
    Prediction forward(Tensor& queries, const Prediction& previous, const Tensor& present, const Tokens& tokens,
                       const Tensor& fine) const;

    int64_t neighbours;
    Ptr<Linear> fromScore;
    Ptr<Mlp> fromRelation;
    Ptr<Attention> selfAttention;
    Ptr<Attention> textAttention;
    Ptr<DeformableAttention> imageAttention;
    Ptr<FeedForward> feedForward;
    Ptr<Mlp> toClass;
    Ptr<Mlp> toGeometry;

private:
    [[nodiscard]] Tensor attendToNeighbours(const Tensor& queries, const Prediction& previous, const Tensor& frames,
                                            const Tensor& present, Prediction& next) const;
};

} // namespace chainlook::model
