#include "planet/settings/climate_settings.h"

#include "core/fields/field_builder.h"

namespace nebula {

Orbiting ClimateKeys::orbiting() const {
    return {sunlight.value_or(given.sunlight),
            eccentricity.value_or(given.eccentricity),
            periapsis_angle.value_or(given.periapsis_angle),
            axial_tilt.value_or(given.axial_tilt),
            day.value_or(given.day),
            year.value_or(given.year),
            locked.value_or(given.locked)};
}

bool same_climate(const std::optional<ClimateKeys>& a, const std::optional<ClimateKeys>& b) {
    if (!a || !b) return !a && !b;
    return a->orbiting() == b->orbiting() && a->greenhouse == b->greenhouse &&
           a->is_draft == b->is_draft;
}

const Table& climate_keys_table() {
    using C = ClimateKeys;
    static const Table table = spelled_out(make_table<C>(
        "Seasons, winds and rain, worked out from the planet's light and ground. A key that is "
        "left out comes from the body's orbit and spin or, for a planet alone, is the Earth's.",
        {
            field("greenhouse", &C::greenhouse,
                  "How many degrees Celsius the air warms the planet by. The Earth's air gives 33, "
                  "and none gives 0.")
                .range(0, 600)
                .slider(0, 70),
            field("sunlight", &C::sunlight,
                  "The star's light at the orbit's semi-major axis, in W/m². The Earth gets 1361.")
                .range(0, 1e9)
                .slider(900, 1900),
            field("axial_tilt", &C::axial_tilt,
                  "How far the axis leans from upright on the orbit. More gives stronger seasons.")
                .range(0, 180)
                .slider(0, 90)
                .unit(Dimension::angle),
            field("locked", &C::locked,
                  "Whether one side always faces the star, which then stays over longitude 0."),
            field("day", &C::day,
                  "How long one turn takes, in seconds. A slower spin widens the tropics, and a "
                  "negative one turns the winds around.")
                .range(-1e12, 1e12)
                .slider(20000, 400000)
                .unit(Dimension::time),
            field(
                "year", &C::year,
                "How long one orbit takes, in seconds. A longer year gives the seasons more time.")
                .positive(1e15)
                .slider(3e6, 1e8)
                .unit(Dimension::time)
                .rare(),
            field("eccentricity", &C::eccentricity,
                  "How far the orbit is from a circle. The Earth's is 0.0167.")
                .range(0, 0.95)
                .rare(),
            field("periapsis_angle", &C::periapsis_angle,
                  "Where the planet is nearest its star: 0 in the northern spring, 90 in summer, "
                  "180 in autumn and 270 in winter.")
                .range(0, 360)
                .unit(Dimension::angle)
                .rare(),
        }));
    return table;
}

}  // namespace nebula
