#include "planet/climate/seasonal_climate.h"

#include <fmt/core.h>

#include "core/math/curve.h"
#include "core/math/places.h"
#include "core/math/portable_math.h"
#include "core/work/parallel.h"
#include "planet/climate/climate_model.h"

namespace nebula {
namespace {

const GlobeGrid& climate_grid(bool draft, bool fine) {
    constexpr std::size_t finer = SeasonalClimate::fineness;
    static const std::array grids{GlobeGrid(48), GlobeGrid(48 * finer), GlobeGrid(24),
                                  GlobeGrid(24 * finer)};
    return grids.at((draft ? 2U : 0U) + (fine ? 1U : 0U));
}

/// The share of land and the mean height in km, on the fine grid.
std::array<GlobeField, 2> survey_ground(const GlobeGrid& fine,
                                        const SeasonalClimate::Heights& heights) {
    const GlobeGrid points(2 * fine.rows);
    std::vector<Vec2> arounds(points.columns);
    for (std::size_t column = 0; column < points.columns; ++column)
        arounds[column] = direction_at(points.longitude(column), 0);
    std::vector<Vec3f> directions;
    directions.reserve(points.size());
    for (std::size_t row = 0; row < points.rows; ++row) {
        for (const Vec2& around : arounds)
            directions.emplace_back(around * points.cosines[row], points.sines[row]);
    }
    std::vector<float> meters(directions.size());
    heights(directions, meters);
    std::array ground{GlobeField(fine.size()), GlobeField(fine.size())};
    for (std::size_t row = 0, point = 0; row < points.rows; ++row) {
        for (std::size_t column = 0; column < points.columns; ++column, ++point) {
            ground[0][row / 2 * fine.columns + column / 2] += meters[point] > 0 ? 0.25 : 0;
            ground[1][row / 2 * fine.columns + column / 2] +=
                std::clamp(meters[point], 0.0F, 12000.0F) / 4000;
        }
    }
    return ground;
}

GlobeField coarsened(const GlobeGrid& fine, const GlobeField& field) {
    constexpr std::size_t finer = SeasonalClimate::fineness;
    GlobeField means(fine.size() / (finer * finer));
    for (std::size_t row = 0, cell = 0; row < fine.rows; ++row) {
        for (std::size_t column = 0; column < fine.columns; ++column)
            means[row / finer * (fine.columns / finer) + column / finer] +=
                field[cell++] / (finer * finer);
    }
    return means;
}

FlowField mean_winds(const std::array<MonthsAir, month_count>& months) {
    FlowField mean(months[0].winds.size(), Vec2(0));
    for (const MonthsAir& month : months) {
        for (std::size_t cell = 0; cell < mean.size(); ++cell)
            mean[cell] += month.winds[cell] / double{month_count};
    }
    return mean;
}

/// What mountains too small for the coarse grid multiply the rain by: more where the wind climbs,
/// and less behind a higher range.
double mountain_effect(const ClimateConstants& k, const GlobeGrid& fine, const GlobeField& heights,
                       const Vec2& place, std::size_t cell, const Vec2& wind,
                       double above_surroundings) {
    const Vec2 way = wind / std::sqrt(4 + dot(wind, wind)) /
                     Vec2(std::max(fine.cosines[cell / fine.columns], 0.2), 1);
    const auto upwind = [&](double degrees) {
        return fine.around(place - way * degrees).blend(heights);
    };
    const double near = upwind(1.3);
    const double barrier = std::max({near, upwind(2.7), upwind(4.5)});
    const double lift = k.fine_upslope * (heights[cell] - near) -
                        k.fine_shadow * std::max(barrier - heights[cell], 0.0) +
                        k.fine_height * above_surroundings;
    return portable::exp(lift / std::sqrt(1 + lift * lift / 2));
}

}  // namespace

SeasonalClimate::SeasonalClimate(const ClimateKeys& keys, const Heights& heights,
                                 const Progress& progress, const ClimateConstants& constants) {
    const GlobeGrid& coarse = climate_grid(keys.is_draft, false);
    const GlobeGrid& fine = climate_grid(keys.is_draft, true);
    const std::array<GlobeField, 2> ground = survey_ground(fine, heights);
    const ClimateSetup setup{coarse,
                             keys.orbiting(),
                             keys.greenhouse,
                             coarsened(fine, ground[0]),
                             coarsened(fine, ground[1]),
                             constants};
    progress.report(0.2);

    // The winds of a first guess carry the heat of the second.
    const MonthlyField sunlight = find_sunlight(coarse, setup.orbiting);
    MonthlyField warmth = find_temperatures(setup, sunlight, {}, {});
    FlowField heat_flow = mean_winds(find_winds(setup, warmth));
    const FlowField sea_flow = find_currents(setup, heat_flow);
    // On a slow world the winds converge and return aloft, which mixing stands for.
    const double carried = 1 - ramp(1.0, 1.6, setup.belt_width());
    for (std::size_t cell = 0; cell < coarse.size(); ++cell)
        heat_flow[cell] =
            (heat_flow[cell] * constants.air_carries + sea_flow[cell] * constants.sea_carries) *
            (carried * 1e6 / climate_radius);
    progress.report(0.4);
    warmth = find_temperatures(setup, sunlight, heat_flow, warmth);
    const std::array<MonthsAir, month_count> air = find_winds(setup, warmth);
    const GlobeField year = mean_of_months(warmth);
    progress.report(0.6);
    MonthlyField rain;
    parallel_for(month_count, 1, [&](std::size_t month, std::size_t /*end*/) {
        rain[month] = find_rain(setup, warmth[month], year, air[month]);
    });
    progress.report(0.8);

    currents.assign(sea_flow.begin(), sea_flow.end());
    for (std::size_t cell = 0; cell < coarse.size(); ++cell) {
        for (std::size_t month = 0; month < month_count; ++month) {
            temperatures.push_back(static_cast<float>(warmth[month][cell]));
            winds.emplace_back(air[month].winds[cell]);
        }
        const auto [coldest, warmest] =
            std::ranges::minmax(std::span(temperatures).last(month_count));
        extremes.emplace_back(year[cell], warmest, coldest);
    }

    rains.resize(fine.size() * month_count);
    rain_sums.resize(fine.size());
    parallel_for(fine.size(), 1024, [&](std::size_t begin, std::size_t end) {
        for (std::size_t cell = begin; cell < end; ++cell) {
            const Vec2 place(fine.longitude(cell % fine.columns),
                             fine.latitude(cell / fine.columns));
            const GlobeGrid::Around around = coarse.around(place);
            const double above = ground[1][cell] - around.blend(setup.heights);
            const Vec2 aloft(
                2 * std::clamp(setup.spin(), -1.0, 1.0) * ramp(20.0, 40.0, std::abs(place.y)), 0);
            rain_sums[cell] = {0, HUGE_VALF};
            for (std::size_t month = 0; month < month_count; ++month) {
                const Vec2 wind = air[month].winds[cell / fine.columns / fineness * coarse.columns +
                                                   cell % fine.columns / fineness] +
                                  aloft;
                const double effect =
                    ground[0][cell] > 0
                        ? mountain_effect(constants, fine, ground[1], place, cell, wind, above)
                        : 1;
                const float amount = rains[cell * month_count + month] =
                    static_cast<float>(around.blend(rain[month]) * effect * (365.25 / month_count));
                rain_sums[cell] = {rain_sums[cell].x + amount, std::min(rain_sums[cell].y, amount)};
            }
        }
    });
    GlobeField sums(fine.size());
    std::ranges::transform(rain_sums, sums.begin(), [](const Vec2f& sum) { return sum.x; });
    means = {static_cast<float>(coarse.mean(year) - constants.lapse * coarse.mean(setup.heights)),
             static_cast<float>(fine.mean(sums))};
}

const GlobeGrid& SeasonalClimate::grid_of(bool fine) const {
    return climate_grid(extremes.size() < climate_grid(false, false).size(), fine);
}

ClimateYear SeasonalClimate::year_at(const Vec2& place, float height) const {
    const GlobeGrid::Around coarse = grid_of(false).around(place);
    const GlobeGrid::Around fine = grid_of(true).around(place);
    ClimateYear year;
    year.temperatures.fill(-lapse * std::max(height, 0.0F));
    for (std::size_t i = 0; i < 4; ++i) {
        for (std::size_t month = 0; month < month_count; ++month) {
            year.temperatures[month] +=
                coarse.weights[i] * temperatures[coarse.cells[i] * month_count + month];
            year.rains[month] += fine.weights[i] * rains[fine.cells[i] * month_count + month];
        }
    }
    return year;
}

SeasonalClimate::Summary SeasonalClimate::summary_at(const Vec2& place, float height) const {
    const Vec3f warmth =
        grid_of(false).around(place).blend(extremes) - lapse * std::max(height, 0.0F);
    const Vec2f rain = grid_of(true).around(place).blend(rain_sums);
    return {warmth.x, warmth.y, warmth.z, rain.x, rain.y};
}

Vec2f SeasonalClimate::wind_at(const Vec2& place, std::size_t month) const {
    GlobeGrid::Around around = grid().around(place);
    for (std::size_t& cell : around.cells) cell = cell * month_count + month;
    return around.blend(winds);
}

Vec2f SeasonalClimate::current_at(const Vec2& place) const {
    return grid().around(place).blend(currents);
}

std::optional<std::string> climate_doubt(const ClimateKeys& keys, const SeasonalClimate& climate) {
    const Orbiting orbiting = keys.orbiting();
    const char* reason =
        climate.mean_temperature() > 55 ? "it is so hot that its seas would boil away, as on Venus"
        : keys.greenhouse > 100         ? "its air is far thicker than the Earth's"
        : orbiting.sunlight < 400       ? "it gets so little light that it would be colder still"
        : orbiting.day != 0 && std::abs(orbiting.day) < 3600
            ? "its day, which is given in seconds, is under an hour"
        : orbiting.eccentricity > 0.6
            ? "its orbit is too long and narrow for twelve months to describe"
            : nullptr;
    if (reason == nullptr) return std::nullopt;
    return fmt::format(
        "this climate is outside what the model can judge, since {}; take its figures only as a "
        "sketch",
        reason);
}

}  // namespace nebula
