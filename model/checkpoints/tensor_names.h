#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace chainlook::model {

/// Whose names a checkpoint uses: those of Grounding DINO's own code, which CountGD and CoLSR keep, or Hugging Face's.
enum class Naming : uint8_t { Original, HuggingFace };

/// Where a checkpoint keeps one of the `paper` preset's tensors.
struct Source {
    std::vector<std::string> names; ///< Any of these; the first is the usual one.
    int third = -1; ///< For a query, key or value that is stored joined with the other two, which it is.
};

Source sourceOf(const std::string& ownName, Naming naming);

} // namespace chainlook::model
