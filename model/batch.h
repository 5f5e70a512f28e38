#pragma once

#include "model/exemplars.h"
#include "model/target.h"

#include <cstdint>

namespace chainlook {

struct Extent {
    int64_t columns = 0;
    int64_t rows = 0;
};

/// Pictures with their labels.
struct Batch {
    Extent size;
    std::vector<uint8_t> pixels; ///< [B, rows, columns, 3], BGR.
    std::vector<model::Targets> targets;
    model::Exemplars exemplars;
    std::vector<Extent> filled; ///< The top left part that each picture takes. Empty if each takes all.
};

} // namespace chainlook
