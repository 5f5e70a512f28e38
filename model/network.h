#pragma once

#include "model/enhancer.h"
#include "model/losses.h"
#include "model/prediction.h"

namespace chainlook::model {

/// Image encoder, tokens, feature enhancer, query selection and cross-modality decoder, in either preset.
struct Network : Module {
    /// `images` is [B, H, W, 3], 8-bit BGR; for `compact`, H and W are multiples of 16. Attention is reported only if
    /// it comes free or `explain` asks for it.
    [[nodiscard]] virtual Output forward(const Tensor& images, const Exemplars& exemplars, bool explain) const = 0;
    /// `images` holds the batch's pixels.
    [[nodiscard]] virtual Losses losses(const Tensor& images, const Batch& batch, const LossOptions& options) const = 0;
    /// The caption's tokens, [T, D].
    [[nodiscard]] virtual Tensor caption() const = 0;
    /// Makes counting faster and training impossible.
    virtual void fold() = 0;
    /// Stops the layers whose learning costs more than it gives.
    virtual void freezeGenericLayers() {}
    /// The factor on the learning rate for a parameter.
    [[nodiscard]] virtual double rateShare(std::string_view /*name*/) const { return 1; }

    /// Sets the CSL prompts from the caption. Call it once the caption's tokens are in place.
    void initialisePrompts() const;

    torch::Dtype fastType = torch::kFloat32; ///< For convolutions and large products. All else is in float32.
    std::vector<Ptr<EnhancerLayer>> enhancer;

protected:
    void addEnhancer(const Config& config);
};

Ptr<Network> makeNetwork(const Config& config);

} // namespace chainlook::model
