#pragma once

#include <array>

#include "almanac/calendar.h"
#include "almanac/sky/heavens.h"
#include "simulation/run/simulation.h"

namespace nebula {

/// What stays much the same from year to year. Periods are means over a run of up to 32 years, or
/// those of the first conics where that run is too short. Each is missing where there is none.
struct SkyFacts {
    std::optional<double> sidereal_day;
    std::optional<double> solar_day;  ///< From noon to noon.
    bool sun_rises_in_west = false;
    std::optional<double> sidereal_year;
    std::optional<double> year;                    ///< From spring to spring.
    std::optional<std::array<double, 4>> seasons;  ///< Their lengths, from northern spring.
    std::optional<std::size_t> locked_to;          ///< The body that it always faces.
    std::optional<Calendar> calendar;

    struct Object {
        double least_size = HUGE_VAL;  ///< Across, in degrees.
        double greatest_size = 0;
        double magnitude = HUGE_VAL;  ///< At its brightest.
        std::optional<double> sidereal_month;
        std::optional<double> synodic_month;  ///< From full to full.
        double tide = 0;  ///< From low to high water, on a ball that is all deep sea.
        std::optional<double> tide_period;
    };
    std::vector<Object> objects;  ///< For each body of the Heavens.
};

/// A year, or with none the longest month; but no longer than is quick to run.
double usual_span(const Heavens& heavens);

/// The calendar's days begin at midnight at this longitude.
SkyFacts survey_sky(const Heavens& heavens, const Simulation& simulation, double longitude,
                    const Progress& progress);

}  // namespace nebula
