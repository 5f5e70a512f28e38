#pragma once

#include "model/decoder.h"
#include "model/encoder.h"
#include "model/enhancer.h"
#include "model/queries.h"

namespace chainlook::model {

/// Image encoder, tokens, feature enhancer, query selection and cross-modality decoder.
struct Network : Module {
    explicit Network(const Config& config);
    /// `images` is [B, H, W, 3], 8-bit BGR, with H and W multiples of 16. `queryLimit` bounds the cost of a training
    /// step; 0 is no limit.
    [[nodiscard]] Output forward(const Tensor& images, const Exemplars& exemplars = {}, int64_t queryLimit = 0) const;

    /// Sets the CSL prompts from the caption. Call it once the caption's tokens are in place.
    void initialisePrompts() const;
    /// Makes counting faster and training impossible.
    void fold();

    torch::Dtype convolutionType = torch::kFloat32; ///< All else is computed in the type of the weights.
    Ptr<ImageEncoder> encoder;
    Ptr<TokenEncoder> tokenEncoder;
    Ptr<Conv> toImageTokens;
    std::vector<Ptr<EnhancerLayer>> enhancer;
    Ptr<TopDown> topDown;
    Ptr<QuerySelection> selection;
    std::vector<Ptr<DecoderLayer>> decoder;
};

/// bfloat16 where the processor has instructions for it, which doubles the speed; else float32.
torch::Dtype fastestConvolutionType(torch::Device device);

/// "cpu" or "cuda". A device that is not there is refused.
torch::Device deviceNamed(const std::string& name);

} // namespace chainlook::model
