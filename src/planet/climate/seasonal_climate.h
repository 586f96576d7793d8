#pragma once

#include <functional>
#include <span>

#include "core/work/progress.h"
#include "planet/climate/climate_constants.h"
#include "planet/climate/koppen.h"
#include "planet/settings/climate_settings.h"

namespace nebula {

/// A planet's temperatures, rain, winds and currents through the year. Places are longitudes and
/// latitudes, and heights are meters above the sea.
struct SeasonalClimate {
    /// Gives the ground's heights, which are negative under the sea.
    using Heights = std::function<void(std::span<const Vec3f> directions, std::span<float> meters)>;

    /// Empty.
    SeasonalClimate() = default;
    SeasonalClimate(const ClimateKeys& keys, const Heights& heights, const Progress& progress = {},
                    const ClimateConstants& constants = {});

    bool is_empty() const { return temperatures.empty(); }

    ClimateYear year_at(const Vec2& place, float height) const;

    /// Quicker, and all that paint and rivers need.
    struct Summary {
        float mean = 0;
        float warmest = 0;  ///< Of the months.
        float coldest = 0;
        float rain = 0;  ///< In an Earth year.
        float driest = 0;

        /// Below 0.5 is desert, and below 1 steppe. `luck` multiplies the rain.
        float wetness(float luck = 1) const {
            return rain * luck / std::max(20 * mean + 200, 150.0F);
        }
    };
    Summary summary_at(const Vec2& place, float height) const;

    /// Eastward and northward, in m/s.
    Vec2f wind_at(const Vec2& place, std::size_t month) const;
    Vec2f current_at(const Vec2& place) const;

    /// Over the whole planet.
    float mean_temperature() const { return means.at(0); }
    float mean_rain() const { return means.at(1); }

    /// °C in a meter.
    static constexpr auto lapse = static_cast<float>(ClimateConstants().lapse / 1000);

    /// Winds and temperatures are on this grid, and rain on one with `fineness` times the rows.
    const GlobeGrid& grid() const { return grid_of(false); }
    static constexpr std::size_t fineness = 3;

    // Cell by cell, and where there are months, month by month within that.
    std::vector<float> temperatures;  ///< At sea level.
    std::vector<Vec3f> extremes;      ///< The mean, warmest and coldest.
    std::vector<Vec2f> winds;
    std::vector<Vec2f> currents;
    std::vector<float> rains;
    std::vector<Vec2f> rain_sums;  ///< The year's, and the driest month's.
    std::vector<float> means;

private:
    const GlobeGrid& grid_of(bool fine) const;
};

inline constexpr std::string_view no_climate =
    "this planet has no climate; add an empty [climate] table to its file";

/// Why the model cannot be trusted for this planet, or nothing.
std::optional<std::string> climate_doubt(const ClimateKeys& keys, const SeasonalClimate& climate);

}  // namespace nebula
