#include "core/math/curve.h"
#include "core/math/portable_math.h"
#include "planet/climate/balance.h"
#include "planet/climate/climate_model.h"

namespace nebula {
namespace {

/// How readily moist air rains in each cell, in a day.
GlobeField rain_rates(const ClimateSetup& setup, const GlobeField& temperatures,
                      const GlobeField& year, const MonthsAir& air) {
    const ClimateConstants& k = setup.k;
    const GlobeGrid& grid = setup.grid;
    GlobeField rates(grid.size());
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        const Vec2& wind = air.winds[cell];
        const double sine = grid.sines[cell / grid.columns];
        const double cosine = grid.cosines[cell / grid.columns];
        // Air that goes poleward must rise (Rodwell and Hoskins, 2001), which wets the east coasts.
        const double poleward = wind.y * sine / std::sqrt(0.04 + sine * sine) * cosine *
                                std::min(std::abs(setup.spin()), 1.0);
        const double upslope =
            dot(wind, grid.gradient(setup.heights, cell)) * (1e5 / climate_radius);
        const double spreading =
            (air.winds[grid.east_of(cell)].x - air.winds[grid.west_of(cell)].x +
             air.winds[grid.north_of(cell)].y - air.winds[grid.south_of(cell)].y) *
            (5e5 / (grid.step * climate_radius));
        const double cold = 1 - ramp(-5.0, 28.0, temperatures[cell]);
        const double lift =
            air.lift[cell] + (k.lift_poleward + k.lift_poleward_cold * cold) * poleward +
            k.lift_eastward * wind.x * std::clamp(setup.spin(), -1.0, 1.0) +
            k.lift_upslope * upslope - k.lift_converging * spreading +
            setup.land[cell] *
                (k.lift_land + k.lift_hot_land * ramp(24.0, 34.0, temperatures[cell]) +
                 k.lift_land_summer * (temperatures[cell] - year[cell])) +
            k.lift_cold * cold + k.lift_height * setup.heights[cell];
        rates[cell] = portable::exp(lift / std::sqrt(1 + lift * lift / 16)) / k.rain_days;
    }
    return rates;
}

}  // namespace

// Water vapor comes from the sea, is carried and mixed, and rains out the faster the more humid the
// air is. So a range leaves less for the land behind it.
GlobeField find_rain(const ClimateSetup& setup, const GlobeField& temperatures,
                     const GlobeField& year, const MonthsAir& air) {
    const ClimateConstants& k = setup.k;
    const GlobeGrid& grid = setup.grid;
    const std::size_t size = grid.size();
    constexpr double per_day = 86400 / climate_radius;
    GlobeField mixing(size);
    FlowField flow(size);
    GlobeField holds(size);  // In mm.
    for (std::size_t cell = 0; cell < size; ++cell) {
        const double middle =
            2 * grid.sines[cell / grid.columns] * grid.cosines[cell / grid.columns];
        const double storms = setup.orbiting.locked ? 0 : middle * middle * middle * middle;
        mixing[cell] = (k.vapor_mixing + k.vapor_storms * storms) * 1e6 * per_day / climate_radius /
                       (1 + 0.3 * setup.heights[cell]);
        flow[cell] = (air.winds[cell] * k.vapor_wind +
                      Vec2(k.vapor_westerlies * storms * std::clamp(setup.spin(), -1.0, 1.0), 0)) *
                     per_day;
        holds[cell] =
            14 *
            portable::exp(0.062 * std::clamp(temperatures[cell] - k.lapse * setup.heights[cell],
                                             -90.0, 50.0));
    }
    Transport transport(grid);
    transport.mix(mixing, 1);
    transport.carry(flow, true);
    const GlobeField rates = rain_rates(setup, temperatures, year, air);

    GlobeField water(size);
    const double seas = std::clamp(30 * (1 - grid.mean(setup.land)), 0.0, 1.0);
    for (std::size_t cell = 0; cell < size; ++cell)
        water[cell] = holds[cell] * (0.7 - 0.25 * setup.land[cell]) * seas;
    GlobeField rain(size);
    GlobeField decays(size);
    GlobeField sources(size);
    for (int round = 0;; ++round) {
        for (std::size_t cell = 0; cell < size; ++cell) {
            water[cell] = std::clamp(water[cell], 0.0, 20 * holds[cell]);
            const double humidity = water[cell] / holds[cell];
            const double rate = rates[cell] * humidity * humidity * humidity;
            rain[cell] = rate * water[cell];
            const double thirst = k.land_evaporation * holds[cell];
            const double returned = setup.land[cell] * std::min(k.land_returns, 0.95) * rain[cell] *
                                    thirst / std::sqrt(rain[cell] * rain[cell] + thirst * thirst);
            const double open_sea = (1 - setup.land[cell]) *
                                    (0.15 + 0.85 * ramp(-15.0, 0.0, temperatures[cell])) /
                                    k.evaporation_days;
            // Newton's method for the rain.
            decays[cell] = 4 * rate + open_sea + 1e-9;
            sources[cell] = 3 * rain[cell] + open_sea * holds[cell] + returned;
        }
        if (round == 9) return rain;
        Balance<double>(transport, decays).relax(sources, water, 2, 1.25);
    }
}

}  // namespace nebula
