#pragma once

#include "dataset/files/files.h"
#include "training/engine/counter.h"

namespace chainlook {

namespace model {
struct Model;
}

/// Takes over the model, which can then no longer be trained.
Counter makeCounter(const model::Model& model);
Counter loadCounter(const fs::path& modelFile);

} // namespace chainlook
