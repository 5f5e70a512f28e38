#pragma once

#include "model/exemplars.h"
#include "model/target.h"

#include <cstdint>

namespace chainlook {

/// Square crops with their labels.
struct Batch {
    int side = 0;
    std::vector<uint8_t> pixels; ///< [B, side, side, 3], BGR.
    std::vector<model::Targets> targets;
    model::Exemplars exemplars;
};

} // namespace chainlook
