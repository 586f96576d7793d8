#include "core/work/parallel.h"
#include "planet/climate/balance.h"
#include "planet/climate/climate_model.h"

namespace nebula {
namespace {

constexpr double air_density = 1.2;
constexpr double twice_earths_spin = 1.4584e-4;

/// Close to exp(-x²).
double hump(double x) {
    const double root = 1 / (1 + x * x / 4);
    return root * root * root * root;
}

/// For each column, the latitude that the trade winds meet at; and last, that for the whole planet.
std::vector<double> trough_latitudes(const ClimateSetup& setup, const GlobeField& temperatures) {
    const GlobeGrid& grid = setup.grid;
    const auto warmest = [&](const auto& temperature_in) {
        double most = -HUGE_VAL;
        for (std::size_t row = 0; row < grid.rows; ++row)
            most = std::max(most, temperature_in(row));
        Vec2 sums(0);
        for (std::size_t row = 0; row < grid.rows; ++row)
            sums += Vec2(grid.latitude(row), 1) *
                    (grid.cosines[row] *
                     hump(std::sqrt((most - temperature_in(row)) / setup.k.warmest_within)));
        return setup.k.trough_follows * sums.x / sums.y;
    };
    const double whole = warmest([&](std::size_t row) { return grid.row_mean(temperatures, row); });
    std::vector<double> latitudes(grid.columns + 1, whole);
    for (std::size_t column = 0; column < grid.columns; ++column)
        latitudes[column] +=
            setup.k.trough_local *
            (warmest([&](std::size_t row) { return temperatures[row * grid.columns + column]; }) -
             whole);
    return latitudes;
}

MonthsAir air_of_month(const ClimateSetup& setup, const GlobeField& warmth,
                       const GlobeField& summer, const GlobeField& sea) {
    const ClimateConstants& k = setup.k;
    const GlobeGrid& grid = setup.grid;
    const std::vector<double> troughs = trough_latitudes(setup, warmth);
    const double width = setup.belt_width();
    const bool locked = setup.orbiting.locked;
    const double overall = grid.mean(warmth);
    MonthsAir air{FlowField(grid.size()), GlobeField(grid.size())};
    GlobeField pressures(grid.size());
    for (std::size_t row = 0, cell = 0; row < grid.rows; ++row) {
        const double latitude = grid.latitude(row);
        const double out = std::abs(latitude - k.high_follows * troughs.back()) / width;
        const double high = locked ? 0 : hump((out - k.high_latitude) / k.high_width);
        const double low = locked ? 0 : hump((out - k.low_latitude) / 15);
        const double season = std::clamp(troughs.back() * std::copysign(0.1, latitude), -1.5,
                                         1.5);  // About 1 in summer, and -1 in winter.
        const double usual = locked ? overall : grid.row_mean(warmth, row);
        const double thermal =
            locked ? 0.25
                   : std::lerp(k.thermal_tropics, k.thermal_poles, std::abs(grid.sines[row]));
        for (std::size_t column = 0; column < grid.columns; ++column, ++cell) {
            const double trough =
                locked ? 0 : hump((latitude - troughs[column]) / (k.trough_width * width));
            const double heated =
                thermal * (warmth[cell] - usual) + k.thermal_plateau * summer[cell];
            pressures[cell] = high * std::lerp(k.high_land, k.high_sea, sea[cell]) -
                              low * std::lerp(k.low_land, k.low_sea, sea[cell]) -
                              k.trough * trough - heated;
            air.lift[cell] =
                k.lift_trough * trough - (k.lift_high + k.lift_high_summer * season) * high +
                (k.lift_low + k.lift_low_summer * season) * low + k.lift_thermal * heated +
                k.lift_warm_sea * sea[cell] * std::clamp(warmth[cell] - usual, -6.0, 6.0);
        }
    }
    // Pressure, friction and the planet's turning are in balance.
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        const Vec2 push = grid.gradient(pressures, cell) * (-100 / (air_density * climate_radius));
        const double friction =
            1e-5 * (k.friction_land + sea[cell] * (k.friction_sea - k.friction_land));
        const double turning = twice_earths_spin * setup.spin() * grid.sines[cell / grid.columns];
        const Vec2 wind = (push * friction + Vec2(push.y, -push.x) * turning) /
                          (friction * friction + turning * turning);
        air.winds[cell] = wind / std::sqrt(1 + dot(wind, wind) / 400);
    }
    return air;
}

}  // namespace

std::array<MonthsAir, month_count> find_winds(const ClimateSetup& setup,
                                              const MonthlyField& temperatures) {
    const GlobeGrid& grid = setup.grid;
    constexpr double reach = 0.07;
    GlobeField sea = grid.smoothed(setup.land, reach);
    for (double& share : sea) share = 1 - share;
    const GlobeField plateaus = grid.smoothed(setup.heights, reach);
    MonthlyField smooth;
    parallel_for(month_count, 1, [&](std::size_t month, std::size_t /*end*/) {
        smooth[month] = grid.smoothed(temperatures[month], reach);
    });
    const GlobeField year = mean_of_months(smooth);
    std::array<MonthsAir, month_count> months;
    parallel_for(month_count, 1, [&](std::size_t month, std::size_t /*end*/) {
        GlobeField summer(grid.size());
        for (std::size_t cell = 0; cell < grid.size(); ++cell)
            summer[cell] = plateaus[cell] * (smooth[month][cell] - year[cell]);
        months[month] = air_of_month(setup, smooth[month], summer, sea);
    });
    return months;
}

// Stommel (1948): friction, and the change of the planet's turning with latitude, balance the twist
// of the wind. That crowds each gyre against its western shore.
FlowField find_currents(const ClimateSetup& setup, const FlowField& winds) {
    const GlobeGrid& grid = setup.grid;
    std::array<GlobeField, 2> stresses{GlobeField(grid.size()), GlobeField(grid.size())};
    FlowField drift(grid.size());
    GlobeField decays(grid.size());
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        const Vec2 stress =
            winds[cell] * (air_density * 1.3e-3 * std::sqrt(25 + dot(winds[cell], winds[cell])));
        stresses[0][cell] = stress.x;
        stresses[1][cell] = stress.y;
        drift[cell].x = -twice_earths_spin * setup.spin() * grid.cosines[cell / grid.columns];
        decays[cell] = setup.land[cell] > 0.5 ? 1e3 : 1e-6;
    }
    GlobeField twists(grid.size());
    // For a moving layer 150 m deep.
    for (std::size_t cell = 0; cell < grid.size(); ++cell)
        twists[cell] = (grid.gradient(stresses[0], cell).y - grid.gradient(stresses[1], cell).x) /
                       (1025 * 150);
    Transport transport(grid);
    transport.mix(GlobeField(grid.size(), 5e-6), 1);
    transport.carry(drift, false);
    GlobeField streams(grid.size());
    Balance<double>(transport, decays).relax(twists, streams, 30, 1.5);
    FlowField currents(grid.size(), Vec2(0));
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        const Vec2 slope = grid.gradient(streams, cell);
        if (setup.land[cell] <= 0.5) currents[cell] = Vec2(-slope.y, slope.x) + 0.01 * winds[cell];
    }
    return currents;
}

}  // namespace nebula
