#pragma once

#include "model/tokens.h"

namespace chainlook::model {

/// Attention both ways between image and text, from one matrix of scores.
struct Fusion : Module {
    Fusion(int64_t width, int64_t headCount);
    /// Updates `image` [B, HW, D] and `text` [B, T, D]; `present` is [B, T].
    /// Returns each token's attention over the image, [B, heads, T, HW].
    Tensor forward(Tensor& image, Tensor& text, const Tensor& present) const;

    struct Side : Module {
        explicit Side(int64_t width);

        Ptr<LayerNorm> norm;
        Ptr<Linear> match;
        Ptr<Linear> value;
        Ptr<Linear> out;
        Tensor gain;
    };

    int64_t heads;
    Ptr<Side> imageSide;
    Ptr<Side> textSide;
};

inline bool isPrompt(std::string_view tensorName) {
    return tensorName.ends_with("Prompts");
}

/// One layer of the feature enhancer. Its two sets of class-specific learnable (CSL) prompts are prepended to the
/// tokens, one before the fusion and one before the text attention, and are dropped again at its end.
struct EnhancerLayer : Module {
    explicit EnhancerLayer(const Config& config);
    /// Updates `map` [B, D, H, W] and `tokens`. Returns the fusion's attention, prompts first: [B, heads, P + T, H, W].
    Tensor forward(Tensor& map, Tokens& tokens) const;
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
