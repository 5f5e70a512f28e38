#pragma once

#include "model/model_file.h"
#include "model/paper/bert.h"

namespace chainlook::model {

/// A `paper` model from a checkpoint of Grounding DINO, CountGD or CoLSR: a `.pth`, or Hugging Face's safetensors. A
/// tensor that is missing or misshapen is refused, under the name that it has there.
Model loadPublicModel(const fs::path& path);

/// BERT from its own safetensors.
Ptr<Bert> loadBert(const fs::path& path);

} // namespace chainlook::model
