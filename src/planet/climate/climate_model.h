#pragma once

#include <algorithm>

#include "planet/climate/climate_constants.h"
#include "planet/climate/globe_grid.h"
#include "planet/settings/climate_settings.h"

namespace nebula {

/// The steps that work out a climate, on a coarse grid and for a world of the Earth's size.

inline constexpr double climate_radius = 6371000;

using FlowField = std::vector<Vec2>;  ///< Eastward and northward, in m/s.

struct ClimateSetup {
    GlobeGrid grid;
    Orbiting orbiting;
    double greenhouse = 0;
    GlobeField land;     ///< The share of each cell.
    GlobeField heights;  ///< Its mean, in km, with the sea as 0.
    ClimateConstants k;

    /// Against the Earth's, and negative for a backward one.
    double spin() const {
        const double day = orbiting.locked ? orbiting.year : orbiting.day;
        return day == 0 ? 0 : std::clamp(Orbiting().day / day, -8.0, 8.0);
    }

    /// A slower spin widens the belts of wind (Held and Hou, 1980).
    double belt_width() const {
        return std::clamp(1 / std::sqrt(std::abs(spin()) + 1e-9), 0.65, 2.0);
    }
};

/// One month's. The first month begins 0.03 years after the northern winter solstice.
struct MonthsAir {
    FlowField winds;
    GlobeField lift;  ///< How the belts of pressure favor rain, as a logarithm.
};

/// In W/m² at the top of the air, over the day and the month.
MonthlyField find_sunlight(const GlobeGrid& grid, const Orbiting& orbiting);

/// How far the year has gone, from 0 to 1, when the star is so many degrees past the northern
/// spring equinox.
double share_of_year(const Orbiting& orbiting, double angle);

/// In °C at sea level. `heat_flow` is empty, or what winds and currents carry. `former` is empty
/// for a start without ice.
MonthlyField find_temperatures(const ClimateSetup& setup, const MonthlyField& sunlight,
                               const FlowField& heat_flow, const MonthlyField& former);

std::array<MonthsAir, month_count> find_winds(const ClimateSetup& setup,
                                              const MonthlyField& temperatures);

/// For the year's mean winds.
FlowField find_currents(const ClimateSetup& setup, const FlowField& winds);

/// In mm a day. `year` has the mean temperatures.
GlobeField find_rain(const ClimateSetup& setup, const GlobeField& temperatures,
                     const GlobeField& year, const MonthsAir& air);

GlobeField mean_of_months(const MonthlyField& months);

}  // namespace nebula
