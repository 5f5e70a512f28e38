#pragma once

#include "model/torch.h"

/// Each loss is a sum; the criterion divides by the number of targets.
namespace chainlook::model {

struct LossWeights {
    double classification = 2;
    double localisation = 1;
    double neighboring = 0.5;
};

/// Which marks the neighboring loss takes for neighbours: ours, or the paper's.
enum class Neighbours : uint8_t { OnChain, Sorted };

/// Scalars, each summed over the stages and divided by the number of targets.
struct Losses {
    Tensor similarity;
    Tensor classification;
    Tensor localisation;
    Tensor neighboring;
    Tensor shape; ///< Box size, ring width and direction, and lying flat.

    [[nodiscard]] Tensor total(const LossWeights& weights) const;
};

struct LossOptions {
    Neighbours neighbours = Neighbours::OnChain;
    /// Adds a count up over the processes that share a batch, so that their losses add up to the whole batch's.
    std::function<double(double)> total = std::identity();
};

/// Sigmoid focal loss of each logit against a 0 or 1 label, not yet summed. Positives weigh `alpha`.
Tensor focalTerms(const Tensor& logits, const Tensor& labels, double alpha, double gamma);

/// Focal loss for labels anywhere in [0, 1]: cross-entropy times the squared miss.
Tensor softFocalLoss(const Tensor& logits, const Tensor& labels);

/// L1 distance between centres [N, 2], after `frames` [N, 2, 2] has mapped each error into its target's own units.
Tensor localisationLoss(const Tensor& predicted, const Tensor& truth, const Tensor& frames);

/// How far each predicted gap is from the true one, in `units` [N] of its first end. `links` [L, 2] lists the pairs of
/// rows of `predicted` and `truth` [N, 2] that are neighbours on a true chain, so the loss follows curves and never
/// jumps between rows.
Tensor neighboringLoss(const Tensor& predicted, const Tensor& truth, const Tensor& links, const Tensor& units);

/// The paper's neighboring loss for one photo: `predicted` and `truth` [N, 2] are each sorted along the truth's longer
/// axis, which forgets their pairing, and successive gaps are compared.
Tensor sortedNeighboringLoss(const Tensor& predicted, const Tensor& truth);

} // namespace chainlook::model
