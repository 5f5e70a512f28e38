#pragma once

#include "dataset/files/files.h"

namespace chainlook {

/// Trains as the folder's `settings.json` says, going on from its `checkpoint.safetensors` if there is one. The best
/// model so far is `model.safetensors`, and `progress.jsonl` and standard error get a line of JSON now and then.
void runTrainingJob(const fs::path& folder);

} // namespace chainlook
