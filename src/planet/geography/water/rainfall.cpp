#include "planet/geography/water/rainfall.h"

#include <algorithm>

#include "core/math/curve.h"
#include "core/math/places.h"
#include "noise/signed_noise.h"
#include "planet/geography/water/seas.h"
#include "planet/shape/survey.h"

namespace nebula {
namespace {

/// From mm a year on a km².
constexpr float to_flow = 1000 / 31557600.0F;

/// Near the sea, in mm a year, by the sine of the latitude in tenths.
float rain_at(float north) {
    constexpr std::array<float, 12> belts{2300, 2000, 1450, 850, 430, 400,
                                          720,  950,  850,  560, 160, 160};
    const float place = std::min(std::abs(north), 1.0F) * 10;
    const auto belt = static_cast<std::size_t>(place);
    return std::lerp(belts[belt], belts[belt + 1], place - static_cast<float>(belt));
}

}  // namespace

Rainfall::Rainfall(const WorldGrid& grid, std::span<const float> heights, float sea_level,
                   float amount, std::uint64_t seed)
    : runoff(grid.size()), lake_loss(grid.size()) {
    const float step_km = grid.spacing() * earth_km;
    const std::vector<std::uint16_t> steps =
        steps_from_sea(grid, heights, sea_level, static_cast<std::uint16_t>(2 + 1800 / step_km));
    const SignedNoise luck(seed, 2, 3);
    for_batches(grid.places(), [&](std::size_t first, const PointBatch& points) {
        const FloatBatch lucks = luck(points);
        for (std::size_t i = 0; i < points.count; ++i) {
            const auto node = static_cast<Node>(first + i);
            if (heights[node] <= sea_level) continue;
            const float north = points.z[i];
            // Forests near the equator pass the rain on inland.
            const float lost = (0.2F + 0.35F * ramp(0.15F, 0.45F, std::abs(north))) *
                               ramp(0.0F, 1800.0F, static_cast<float>(steps[node]) * step_km);
            const float rain =
                amount * rain_at(north) * (1 - lost) * std::clamp(1 + 0.5F * lucks[i], 0.4F, 1.6F);
            share_out(node, grid.area_km2(node), rain, 120 + 1450 * (1 - north * north));
        }
    });
}

Rainfall::Rainfall(const WorldGrid& grid, std::span<const float> heights, float sea_level,
                   float amount, const SeasonalClimate& climate)
    : runoff(grid.size()), lake_loss(grid.size()) {
    grid.for_nodes([&](Node node) {
        if (heights[node] <= sea_level) return;
        const auto year = climate.summary_at(place_of_direction(grid.place(node)),
                                             heights[node] - (sea_level == no_sea ? 0 : sea_level));
        // After Turc (1954).
        const float warmth = std::clamp(year.mean, -8.0F, 40.0F);
        share_out(node, grid.area_km2(node), amount * year.rain,
                  300 + 25 * warmth + 0.03F * warmth * warmth * warmth);
        // What never melts feeds no river.
        runoff[node] *= ramp(-6.0F, 2.0F, year.warmest);
    });
}

void Rainfall::share_out(Node node, float area_km2, float rain, float drying) {
    // Pike (1964).
    runoff[node] =
        area_km2 * to_flow * rain * (1 - drying / std::sqrt(rain * rain + drying * drying));
    lake_loss[node] = area_km2 * to_flow * std::max(drying - rain, 0.0F);
}

}  // namespace nebula
