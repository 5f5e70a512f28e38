#pragma once

#include "model/torch.h"

namespace chainlook::model {

/// Columns of a geometry tensor. A query stands for one ring crest: the upper one of a standing instrument, or either
/// one of an instrument lying flat.
struct Column {
    static constexpr int64_t centre = 0;   ///< x and y in pixels.
    static constexpr int64_t logSize = 2;  ///< Of the box's width and height.
    static constexpr int64_t logWidth = 4; ///< Of the ring's width.
    static constexpr int64_t axis = 5;     ///< cos and sin of twice the crest's angle.
    static constexpr int64_t flat = 7;     ///< Logit that the instrument lies flat.
    static constexpr int64_t partner = 8;  ///< If so, the way to its other crest, in units of `partnerUnit` pixels.
    static constexpr int64_t count = 10;
    static constexpr double partnerUnit = 48;
};

/// A focal loss draws scores toward a half. Multiplying logits by this makes them probabilities again, which can be
/// added.
constexpr double focalSharpening = 1.8;

/// What one stage says about each query.
struct Prediction {
    Tensor logits;    ///< [B, K]
    Tensor geometry;  ///< [B, K, Column::count]. The `paper` preset knows no rings, and has only the first four.
    Tensor attended;  ///< For a decoder layer, [B, K, n]: the queries that each one attended to.
    Tensor attention; ///< And how much, [B, K, heads, n].
};

struct Output {
    static constexpr int64_t similarityStride = 2;

    Tensor similarity;              ///< Logits, [B, H / 2, W / 2].
    Tensor present;                 ///< [B, K]: false for queries that only pad the batch.
    std::vector<Prediction> stages; ///< The proposals, then each decoder layer.
    Tensor fusion; ///< The last enhancer layer's attention over the image, prompts first: [B, heads, P + T, rows,
                   ///< columns].
};

} // namespace chainlook::model
