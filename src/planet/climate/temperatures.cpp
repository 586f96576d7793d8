#include <utility>

#include "core/math/curve.h"
#include "core/math/portable_math.h"
#include "core/work/parallel.h"
#include "planet/climate/balance.h"
#include "planet/climate/climate_model.h"

namespace nebula {
namespace {

/// The year's mean, and swings of once, twice and three times a year.
constexpr std::size_t harmonics = 4;

Transport heat_transport(const ClimateSetup& setup, const FlowField& heat_flow) {
    const ClimateConstants& k = setup.k;
    const GlobeGrid& grid = setup.grid;
    GlobeField mixing(grid.size());
    // With no belts in its way, heat spreads evenly (Williams and Kasting, 1997).
    const double freedom = ramp(1.0, 2.0, setup.belt_width());
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        const double sine = grid.sines[cell / grid.columns];
        const double belted = std::lerp(k.mixing_equator, k.mixing_poles, sine * sine) *
                              std::min(setup.belt_width(), 1.0);
        mixing[cell] =
            std::lerp(belted, 1.3, freedom) * std::lerp(1.0, k.mixing_land, setup.land[cell]);
    }
    Transport transport(grid);
    transport.mix(mixing, std::lerp(k.mixing_east, 1.0, freedom));
    if (!heat_flow.empty()) transport.carry(heat_flow, false);
    return transport;
}

/// Low light is mirrored more, and under a locked world's star stands bright cloud (Yang and
/// others, 2013).
GlobeField open_albedos(const ClimateSetup& setup, const MonthlyField& sunlight) {
    const ClimateConstants& k = setup.k;
    GlobeField albedos = mean_of_months(sunlight);
    const double mean = setup.grid.mean(albedos) + 1e-9;
    for (std::size_t cell = 0; cell < albedos.size(); ++cell) {
        // On the Earth this is the second Legendre polynomial of the sine of the latitude.
        const double lowness = std::clamp((1 - albedos[cell] / mean) / 0.477, -0.5, 1.0);
        const double latitude = std::abs(setup.grid.latitude(cell / setup.grid.columns));
        const double clear = setup.orbiting.locked
                                 ? 0
                                 : ramp(3.0, 22.0, latitude) * (1 - ramp(28.0, 50.0, latitude));
        albedos[cell] = k.albedo + k.albedo_land * setup.land[cell] +
                        k.albedo_high * setup.heights[cell] - k.albedo_clear * clear +
                        (setup.orbiting.locked ? 0.05 * albedos[cell] / mean - 0.05
                                               : k.albedo_poleward * lowness);
    }
    return albedos;
}

}  // namespace

GlobeField mean_of_months(const MonthlyField& months) {
    GlobeField year(months[0].size());
    for (const GlobeField& month : months) {
        for (std::size_t cell = 0; cell < year.size(); ++cell)
            year[cell] += month[cell] / month_count;
    }
    return year;
}

// An energy balance after North and others (1983). Each harmonic of the year is a steady problem,
// and only the ice ties them together.
MonthlyField find_temperatures(const ClimateSetup& setup, const MonthlyField& sunlight,
                               const FlowField& heat_flow, const MonthlyField& former) {
    const ClimateConstants& k = setup.k;
    const std::size_t size = setup.grid.size();
    const Transport transport = heat_transport(setup, heat_flow);
    const GlobeField albedos = open_albedos(setup, sunlight);
    const double outgoing =
        k.outgoing - k.outgoing_per_degree * (setup.greenhouse - ClimateKeys::earths_greenhouse);
    std::array<Swing, month_count> turns;
    for (std::size_t month = 0; month < month_count; ++month) {
        const portable::SinCos angle = portable::sin_cos_degrees(30 * static_cast<double>(month));
        turns[month] = {angle.cos, angle.sin};
    }
    const auto analyze = [&](const MonthlyField& months, std::size_t harmonic) {
        std::vector<Swing> swings(size);
        for (std::size_t month = 0; month < month_count; ++month) {
            const Swing turn = turns[harmonic * (month_count - month) % month_count] *
                               ((harmonic == 0 ? 1.0 : 2.0) / month_count);
            for (std::size_t cell = 0; cell < size; ++cell)
                swings[cell] = swings[cell] + turn * months[month][cell];
        }
        return swings;
    };

    MonthlyField months = former;
    // Ice has two stable states, and this is the warmer.
    if (former[0].empty()) months.fill(GlobeField(size, 25));
    std::array<std::vector<Swing>, harmonics> swings;
    for (std::size_t harmonic = 0; harmonic < harmonics; ++harmonic)
        swings[harmonic] = analyze(months, harmonic);
    MonthlyField gains = months;
    GlobeField capacities(size);
    double last = HUGE_VAL;
    for (int round = 0; round < 40; ++round) {
        std::ranges::fill(capacities, 0);
        for (std::size_t month = 0; month < month_count; ++month) {
            for (std::size_t cell = 0; cell < size; ++cell) {
                const double cold = k.ice_begins +
                                    setup.land[cell] * (k.snow_begins - k.ice_begins) +
                                    k.lapse * setup.heights[cell] - months[month][cell];
                const double ice = ramp(0.0, 12.0, cold);
                gains[month][cell] =
                    sunlight[month][cell] *
                        (1 - albedos[cell] -
                         ice * std::max(k.albedo_ice +
                                            setup.land[cell] * (k.albedo_snow - k.albedo_ice) -
                                            albedos[cell],
                                        0.0)) -
                    outgoing;
                capacities[cell] +=
                    (k.capacity_sea + ice * (k.capacity_ice - k.capacity_sea)) / month_count;
            }
        }
        parallel_for(harmonics, 1, [&](std::size_t harmonic, std::size_t /*end*/) {
            std::vector<Swing> decays(size);
            const double speed = 2e6 * pi * static_cast<double>(harmonic) / setup.orbiting.year;
            for (std::size_t cell = 0; cell < size; ++cell) {
                // A cell that is mostly land has the seasons of land.
                const double sea = (1 - setup.land[cell]) * (1 - setup.land[cell]);
                decays[cell] = {
                    k.outgoing_per_degree,
                    speed * (k.capacity_land + sea * (capacities[cell] - k.capacity_land))};
            }
            Balance<Swing>(transport, decays)
                .relax(analyze(gains, harmonic), swings[harmonic], harmonic == 0 ? 10 : 3,
                       harmonic == 0 ? 1.6 : 1.2);
        });
        for (std::size_t month = 0; month < month_count; ++month) {
            std::ranges::fill(months[month], 0);
            for (std::size_t harmonic = 0; harmonic < harmonics; ++harmonic) {
                const Swing turn = turns[harmonic * month % month_count];
                for (std::size_t cell = 0; cell < size; ++cell)
                    months[month][cell] += (swings[harmonic][cell] * turn).real;
            }
        }
        const double now = setup.grid.mean(mean_of_months(months));
        if (std::abs(std::exchange(last, now) - now) < 0.12 && round >= 4) break;
    }
    // Far outside its range, the straight law of heat loss would go to any length.
    for (GlobeField& month : months) {
        for (double& temperature : month) temperature = std::clamp(temperature, -200.0, 1500.0);
    }
    return months;
}

}  // namespace nebula
