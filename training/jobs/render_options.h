#pragma once

#include "dataset/files/files.h"

namespace chainlook {

struct RenderOptions {
    fs::path folder;
    int count = 10;
    uint64_t seed = 1;
    int width = 1600;
    bool crops = false;
    fs::path panoramas;
    fs::path backgrounds;
};

} // namespace chainlook
