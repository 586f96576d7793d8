#pragma once

#include <QRgb>

namespace nebula::editor::theme {

inline constexpr QRgb well = 0x15171c;  ///< Behind lists and typed text.
inline constexpr QRgb panel = 0x20232a;
inline constexpr QRgb raised = 0x2e323c;
inline constexpr QRgb faint = 0x5a6070;
inline constexpr QRgb dim = 0x959cad;
inline constexpr QRgb text = 0xdde1ea;
inline constexpr QRgb accent = 0x4f9dde;
inline constexpr QRgb warning = 0xffb454;

/// To the running QApplication.
void apply();

}  // namespace nebula::editor::theme
