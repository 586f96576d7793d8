#pragma once

#include <optional>

#include "core/fields/fields.h"

namespace nebula {

/// What a planet's star, orbit and spin are like. The defaults are the Earth's, and part of
/// format 1.
struct Orbiting {
    double sunlight = 1361;  ///< In W/m², at the semi-major axis.
    double eccentricity = 0.0167;
    double periapsis_angle =
        283;  ///< In degrees around the orbit, from the northern spring equinox.
    double axial_tilt = 23.44;
    double day = 86164;  ///< One turn against the stars, in seconds. Negative for a backward spin.
    double year = 31557600;
    bool locked = false;

    bool operator==(const Orbiting&) const = default;
};

/// The [climate] table of a planet file. The help text for each member is in its field table.
struct ClimateKeys {
    std::optional<double> sunlight;
    std::optional<double> eccentricity;
    std::optional<double> periapsis_angle;
    std::optional<double> axial_tilt;
    std::optional<double> day;
    std::optional<double> year;
    std::optional<bool> locked;
    double greenhouse = earths_greenhouse;

    Orbiting given;  ///< For the keys that are left out. A system fills it in for its body.

    bool is_draft = false;  ///< It is worked out on a coarser grid.

    Orbiting orbiting() const;

    static constexpr double earths_greenhouse = 33;
};

const Table& climate_keys_table();

/// Whether they give the same climate.
bool same_climate(const std::optional<ClimateKeys>& a, const std::optional<ClimateKeys>& b);

}  // namespace nebula
