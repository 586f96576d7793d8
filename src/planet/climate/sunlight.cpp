#include "core/math/portable_math.h"
#include "planet/climate/climate_model.h"

namespace nebula {
namespace {

/// As a share of the year.
double time_from_periapsis(const Orbiting& orbiting, double angle) {
    const double e = orbiting.eccentricity;
    const portable::SinCos anomaly = portable::sin_cos_degrees(angle - orbiting.periapsis_angle);
    const double sine = std::sqrt(1 - e * e) * anomaly.sin;
    return (portable::atan2(sine, e + anomaly.cos) - e * sine / (1 + e * anomaly.cos)) / (2 * pi);
}

/// The mean over a day of the cosine of the star's angle from the zenith.
double days_light(double sine, double cosine, double star_sine) {
    const double level = sine * star_sine;
    const double swing = cosine * std::sqrt(1 - star_sine * star_sine);
    if (std::abs(level) >= swing) return std::max(level, 0.0);
    const double dusk = std::sqrt(swing * swing - level * level);
    return (level * portable::atan2(dusk, -level) + dusk) / pi;
}

}  // namespace

double share_of_year(const Orbiting& orbiting, double angle) {
    const double share =
        time_from_periapsis(orbiting, angle) - time_from_periapsis(orbiting, 270) - 0.03;
    return share - std::floor(share);
}

// By Kepler's second law, each equal angle of the orbit brings the same light.
MonthlyField find_sunlight(const GlobeGrid& grid, const Orbiting& orbiting) {
    constexpr int steps = 360;
    const double tilt = portable::sin_cos_degrees(orbiting.axial_tilt).sin;
    const double light = orbiting.sunlight /
                         std::sqrt(1 - orbiting.eccentricity * orbiting.eccentricity) *
                         month_count / steps;
    MonthlyField by_row;
    by_row.fill(GlobeField(grid.rows));
    for (int step = 0; step < steps; ++step) {
        double start = month_count * share_of_year(orbiting, step);
        const double end = month_count * share_of_year(orbiting, step + 1);
        const double span = end > start ? end - start : end + month_count - start;
        const double star_sine = tilt * portable::sin_cos_degrees(step + 0.5).sin;
        for (const double stop = start + span; start < stop; start = std::floor(start) + 1) {
            const double share = light * (std::min(stop, std::floor(start) + 1) - start) / span;
            GlobeField& month = by_row[static_cast<std::size_t>(start) % month_count];
            for (std::size_t row = 0; row < grid.rows; ++row)
                month[row] += share * (orbiting.locked ? grid.cosines[row]
                                                       : days_light(grid.sines[row],
                                                                    grid.cosines[row], star_sine));
        }
    }
    GlobeField facing(grid.columns, 1);
    for (std::size_t column = 0; orbiting.locked && column < grid.columns; ++column)
        facing[column] = std::max(portable::sin_cos_degrees(grid.longitude(column)).cos, 0.0);
    MonthlyField months;
    for (std::size_t month = 0; month < month_count; ++month) {
        for (const double row : by_row[month]) {
            for (const double column : facing) months[month].push_back(row * column);
        }
    }
    return months;
}

}  // namespace nebula
