#pragma once

#include "core/color.h"
#include "core/fields/fields.h"

/// The [atmosphere] table of a planet file. The defaults here are part of format 1; the help text
/// for each member is in its field table.
namespace nebula {

enum class AirStyle { physical, stylized };

struct AtmosphereSettings {
    AirStyle style = AirStyle::physical;
    double height = 0.05;
    double density = 1;
    Color color = color_of(0x66aaff);
    double haze = 0.1;
    Color haze_color = color_of(0xffffff);
    double ozone = 1;
    double reddening = 3;
    Gradient day{{0, color_of(0x3a7cf0)}, {0.6, color_of(0x6db8ff)}, {1, color_of(0xd2efff)}};
    Gradient night{{0, color_of(0x0a1030)}, {1, color_of(0x222655)}};
    double sharpness = 2.5;
};

const Table& atmosphere_table();

}  // namespace nebula
