#pragma once

#include "core/fields/units.h"

/// The sizes that new and resized systems start from.
namespace nebula {

struct BodySize {
    double radius = 0;
    double mass = 0;
};

/// What the units of this name stand for.
inline BodySize real_size(const std::string& name) {
    return {parse_quantity("1 " + name, Dimension::length, Units::si),
            parse_quantity("1 " + name, Dimension::mass, Units::si)};
}
inline BodySize real_sun() {
    return real_size("sun");
}
inline BodySize real_earth() {
    return real_size("earth");
}
inline BodySize real_jupiter() {
    return real_size("jupiter");
}

/// With the game's G, their surface gravities are 50 and 10.
inline constexpr BodySize game_sun{200, 2e8};
inline constexpr BodySize game_planet{50, 2.5e6};

}  // namespace nebula
