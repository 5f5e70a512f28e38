#pragma once

#include <QColor>
#include <QIcon>

namespace chainlook::theme {

// Sky blue and amber stay apart for every common kind of colour blindness, and shapes differ as well.
constexpr QColor accent{0x4C, 0xC9, 0xF0};
constexpr QColor doubt{0xFF, 0xB0, 0x20};
constexpr QColor text{0xE8, 0xEA, 0xED};
constexpr QColor quiet{0x9A, 0xA0, 0xA6};
constexpr QColor panel{0x1F, 0x21, 0x24};
constexpr QColor well{0x12, 0x13, 0x15};
constexpr QColor selection{0x24, 0x43, 0x4E};
constexpr QColor halo{0, 0, 0, 170};

void apply();
QIcon icon(const QString& name);

} // namespace chainlook::theme
