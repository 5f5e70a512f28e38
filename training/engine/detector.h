#pragma once

#include "dataset/files/files.h"
#include "training/engine/counter.h"

namespace chainlook {

namespace model {
struct Model;
}

/// Takes over the model, which can then no longer be trained.
Counter makeCounter(const model::Model& model, const std::string& device = "cpu");
Counter loadCounter(const fs::path& modelFile, const std::string& device = "cpu");

} // namespace chainlook
