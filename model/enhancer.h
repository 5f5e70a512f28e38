#pragma once

#include "model/tokens.h"

namespace chainlook::model {

/// Attention both ways between image and text, from one matrix of scores.
struct Fusion : Module {
    Fusion(int64_t width, int64_t inner, int64_t headCount);
    /// Updates `image` [B, S, D] and `text` [B, T, D]. `present` is [B, T], and `filled` [B, S] or undefined.
    /// Returns each token's attention over the image, [B, heads, T, S].
    Tensor forward(Tensor& image, const Tensor& filled, Tensor& text, const Tensor& present) const;

    struct Side : Module {
        Side(int64_t width, int64_t inner);

        Ptr<LayerNorm> norm;
        Ptr<Linear> match;
        Ptr<Linear> value;
        Ptr<Linear> out;
        Tensor gain;
    };

    int64_t heads;
    double dropRate = 0;
    Ptr<Side> imageSide;
    Ptr<Side> textSide;
};

inline bool isPrompt(std::string_view tensorName) {
    return tensorName.ends_with("Prompts");
}

/// The maps that queries and cells sample, one after the other.
struct ImageTokens {
    Tensor features; ///< [B, S, D]
    std::vector<Extent> levels;
    Tensor centres;   ///< Each cell's place on each level, in cells; it broadcasts to [B, S, 1, levels, 1, 2].
    Tensor positions; ///< An embedding like `features`, or undefined.
    Tensor filled;    ///< [B, S]: false for padding. Undefined where there is none.

    /// `features` through `toValue`, with zeros for padding.
    [[nodiscard]] Tensor values(const Linear& toValue) const;
};

/// One layer of the feature enhancer. Its two sets of class-specific learnable (CSL) prompts are prepended to the
/// tokens, one before the fusion and one before the text attention, and are dropped again at its end.
struct EnhancerLayer : Module {
    explicit EnhancerLayer(const Config& config);
    /// Updates both. Returns the fusion's attention over the first level, prompts first: [B, heads, P + T, H, W].
    Tensor forward(ImageTokens& image, Tokens& tokens) const;
    /// Puts LoRA adapters on the queries and values of the fusion and the text attention, where prompts would act.
    void adapt() const;
    /// Sets every prompt to `phrase` [D], plus a little noise.
    void initialisePrompts(const Tensor& phrase) const;

    bool appendPrompts;
    Tensor fusionPrompts;
    Tensor textPrompts;
    Ptr<Fusion> fusion;
    Ptr<Attention> textAttention;
    Ptr<FeedForward> textFeedForward;
    Ptr<Linear> imageValue;
    Ptr<DeformableAttention> imageAttention;
    Ptr<FeedForward> imageFeedForward;
};

} // namespace chainlook::model
