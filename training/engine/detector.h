#pragma once

#include "dataset/files/files.h"
#include "training/engine/counter.h"

namespace chainlook {

namespace model {
struct Model;
}

/// Takes over the model, which can then no longer be trained.
Counter makeCounter(const model::Model& model, const std::string& device = "cpu", int placeOnMachine = 0);
/// With the device "auto", only the `paper` preset takes a GPU: `compact` is done before one has started.
Counter loadCounter(const fs::path& modelFile, const std::string& device = "cpu");

void convertModelFile(const fs::path& checkpoint, const fs::path& out, bool postProcess);

} // namespace chainlook
