#pragma once

#include "dataset/files/files.h"

#include <pugixml.hpp>

#include <sstream>

namespace chainlook {

inline void writeXml(const fs::path& file, const pugi::xml_document& document) {
    std::ostringstream text;
    document.save(text, "  ");
    writeFile(file, text.view(), false);
}

} // namespace chainlook
