#pragma once

#include "model/network.h"
#include "model/paper/bert.h"
#include "model/paper/paper_criterion.h"
#include "model/paper/swin.h"

namespace chainlook::model {

/// A convolution and group normalisation, from a map of Swin to a level of the enhancer.
struct LevelProjection : Module {
    LevelProjection(int64_t in, int64_t out, bool halves);
    [[nodiscard]] Tensor forward(const Tensor& x) const;

    Ptr<Conv2d> conv;
    Tensor weight;
    Tensor bias;
};

/// CoLSR as its authors compute it: Grounding DINO with CountGD's exemplars and the CSL prompts.
struct PaperNetwork : Network {
    PaperNetwork(const Config& config, const PaperConfig& paperConfig);

    /// `filled` is as in `Batch`.
    [[nodiscard]] PaperOutput run(const Tensor& images, const std::vector<Extent>& filled, const Exemplars& exemplars,
                                  bool explain) const;

    /// A query's score is its mean over the phrase's word pieces.
    [[nodiscard]] Output forward(const Tensor& images, const Exemplars& exemplars, bool explain) const override;
    [[nodiscard]] Losses losses(const Tensor& images, const Batch& batch, const LossOptions& options) const override;
    [[nodiscard]] Tensor caption() const override;
    /// Runs BERT once, and lets its weights go.
    void fold() override;
    [[nodiscard]] double rateShare(std::string_view name) const override;

    PaperConfig paper;
    int64_t neighbours;
    Ptr<Swin> swin;
    Ptr<Bert> bert;
    Ptr<Linear> fromText;
    Ptr<Conv2d> fromExemplar; ///< Null where the weights have none.
    std::vector<Ptr<LevelProjection>> projections;
    Tensor levelEmbedding;
    Ptr<BoxDecoder> decoder;

private:
    [[nodiscard]] ImageTokens imageTokensOf(const std::vector<Tensor>& maps, const Tensor& filled, Tensor& spans) const;

    Tensor m_caption;
};

} // namespace chainlook::model
