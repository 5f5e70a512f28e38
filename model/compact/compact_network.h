#pragma once

#include "model/compact/decoder.h"
#include "model/compact/encoder.h"
#include "model/compact/queries.h"
#include "model/network.h"

namespace chainlook::model {

struct TokenEncoder : Module {
    explicit TokenEncoder(const Config& config);

    Tensor caption; ///< BERT's output for the caption, [tokens, 768].
    Ptr<Linear> fromText;
    Ptr<Linear> fromExemplar;
};

struct CompactNetwork : Network {
    explicit CompactNetwork(const Config& config);

    [[nodiscard]] Output forward(const Tensor& images, const Exemplars& exemplars, bool /*explain*/) const override {
        return run(images, exemplars, 0);
    }
    [[nodiscard]] Losses losses(const Tensor& images, const Batch& batch, const LossOptions& options) const override;
    [[nodiscard]] Tensor caption() const override { return tokenEncoder->fromText->forward(tokenEncoder->caption); }
    void fold() override;
    /// The encoder's first layer: its filters are generic, and its gradient is the dearest of all.
    void freezeGenericLayers() override;

    Ptr<ImageEncoder> encoder;
    Ptr<TokenEncoder> tokenEncoder;
    Ptr<Conv> toImageTokens;
    Ptr<TopDown> topDown;
    Ptr<QuerySelection> selection;
    std::vector<Ptr<DecoderLayer>> decoder;

private:
    /// A `queryLimit` of 0 is none.
    [[nodiscard]] Output run(const Tensor& images, const Exemplars& exemplars, int64_t queryLimit) const;
};

} // namespace chainlook::model
