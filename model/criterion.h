#pragma once

#include "model/prediction.h"
#include "model/target.h"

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

/// The similarity map that `targets` call for, [rows, columns]: a narrow ridge along each crest.
Tensor similarityTarget(const Targets& targets, int64_t rows, int64_t columns);

/// Matches each decoder layer's queries to the targets one to one, and scores all stages. `targets` has an entry a
/// photo.
Losses criterion(const Output& output, const std::vector<Targets>& targets,
                 Neighbours neighbours = Neighbours::OnChain);

} // namespace chainlook::model
