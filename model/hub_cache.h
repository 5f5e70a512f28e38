#pragma once

#include "dataset/files/files.h"

#include <cstdlib>

namespace chainlook::model {

constexpr std::string_view bertName = "google-bert/bert-base-uncased";
constexpr std::string_view paperStartName = "IDEA-Research/grounding-dino-base";

/// Where the files of a Hugging Face model lie once a user has had them downloaded.
inline fs::path hubFolder(std::string_view name) {
    const char* cache = std::getenv("XDG_CACHE_HOME");
    const char* home = std::getenv("HOME");
    return (cache != nullptr && *cache != 0 ? cache : fs::path(home != nullptr ? home : "") / ".cache") /
           "chainlook/hub" / name;
}

} // namespace chainlook::model
