#pragma once

#include "model/enhancer.h"
#include "model/prediction.h"

namespace chainlook::model {

/// What one stage of the `paper` preset says about each query.
struct BoxPrediction {
    Tensor logits;    ///< Against each token, [B, K, T].
    Tensor boxes;     ///< Centre and size as shares of the picture's sides, [B, K, 4].
    Tensor attention; ///< Among the queries, [B, heads, K, K], if it was asked for.
};

/// Three linear maps with ReLUs between them.
struct BoxHead : Module {
    explicit BoxHead(int64_t width);
    [[nodiscard]] Tensor forward(const Tensor& x) const {
        return last->forward(hidden->forward(x).relu()).to(torch::kFloat32);
    }

    Ptr<Mlp> hidden;
    Ptr<Linear> last;
};

struct BoxDecoderLayer : Module {
    BoxDecoderLayer(const Config& config, const PaperConfig& paper);

    Ptr<Attention> selfAttention;
    Ptr<Attention> textAttention;
    Ptr<Linear> imageValue;
    Ptr<DeformableAttention> imageAttention;
    Ptr<FeedForward> feedForward;
};

/// Grounding DINO's query selection and decoder: the cells most like the tokens give boxes, which learned queries
/// refine.
struct BoxDecoder : Module {
    BoxDecoder(const Config& config, const PaperConfig& paper);
    /// `spans` [B, levels, 2] is the width and height, in cells, that each picture fills of each level. Returns the
    /// proposals, and then each layer's boxes.
    [[nodiscard]] std::vector<BoxPrediction> forward(const ImageTokens& image, const Tensor& spans,
                                                     const Tokens& tokens, bool explain) const;

    Ptr<Linear> toProposal;
    Ptr<LayerNorm> proposalNorm;
    Ptr<BoxHead> proposalBox;
    Tensor content;
    Ptr<Mlp> fromBox;
    std::vector<Ptr<BoxDecoderLayer>> layers;
    Ptr<LayerNorm> norm;
    Ptr<BoxHead> toBox;

private:
    [[nodiscard]] BoxPrediction propose(const ImageTokens& image, const Tensor& spans, const Tokens& tokens) const;
};

} // namespace chainlook::model
