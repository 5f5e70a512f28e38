#pragma once

#include "model/losses.h"
#include "model/prediction.h"
#include "model/target.h"

namespace chainlook::model {

/// The similarity map that `targets` call for, [rows, columns]: a narrow ridge along each crest.
Tensor similarityTarget(const Targets& targets, int64_t rows, int64_t columns);

/// Matches each decoder layer's queries to the targets one to one, and scores all stages. `targets` has an entry a
/// photo.
Losses criterion(const Output& output, const std::vector<Targets>& targets, const LossOptions& options = {});

} // namespace chainlook::model
