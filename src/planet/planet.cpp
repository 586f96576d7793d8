#include "planet/planet.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/errors.h"
#include "core/portable_math.h"

namespace nebula {
namespace {

/// Pits that the survey missed stop short of the center.
constexpr float deepest_ground = -0.999F;

std::vector<Vec3f> fibonacci_sphere(int count) {
    const double golden_angle = 180 * (3 - std::sqrt(5.0));
    std::vector<Vec3f> directions;
    directions.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        const double z = 1 - (2.0 * i + 1) / count;
        const double ring = std::sqrt(1 - z * z);
        const auto [sin, cos] = portable::sin_cos_degrees(golden_angle * i);
        directions.emplace_back(ring * cos, ring * sin, z);
    }
    return directions;
}

float find_sea_level(const Ocean& ocean, std::vector<float>& heights, float lowest, float highest) {
    if (ocean.height) return static_cast<float>(*ocean.height);
    if (ocean.level)
        return static_cast<float>(lowest * (1 - *ocean.level) + highest * *ocean.level);
    const double coverage = ocean.coverage.value_or(Ocean::default_coverage);
    const auto flooded = std::lround(coverage * static_cast<double>(heights.size()));
    if (flooded == 0) return std::nextafter(lowest, -1.0F);
    const auto shore = heights.begin() + (flooded - 1);
    std::ranges::nth_element(heights, shore);
    return *shore + 0.0F;  // Which zero the selection finds is up to the standard library.
}

/// Where `value` lies between two ends; 0 when they are one, as on a flat planet.
float share_of(float value, float from, float to) {
    return from == to ? 0 : (value - from) / (to - from);
}

}  // namespace

const std::vector<Vec3f>& survey_directions() {
    static const std::vector<Vec3f> directions = fibonacci_sphere(65536);
    return directions;
}

Planet::Planet(PlanetSettings settings) : settings_(std::move(settings)), field_(settings_) {
    std::vector<float> heights(survey_directions().size());
    field_.sample(survey_directions(), heights);
    if (!std::ranges::all_of(heights, [](float height) { return height < 1e6F; })) {
        throw InputError("the ground rises above a million radii; lower strength or persistence");
    }
    const auto [lowest, highest] = std::ranges::minmax(heights);
    if (lowest <= deepest_ground) {
        throw InputError(fmt::format(
            "the ground sinks {:.3g} radii, through the planet's center; lower strength or "
            "ground_level",
            -lowest));
    }
    lowest_ = lowest;
    highest_ = highest;
    if (!settings_.ocean) return;
    sea_level_ = find_sea_level(*settings_.ocean, heights, lowest_, highest_);
    const auto flooded = std::ranges::count_if(heights, [&](float h) { return is_sea(h); });
    sea_coverage_ = static_cast<double>(flooded) / static_cast<double>(heights.size());
}

void Planet::ground(std::span<const Vec3f> directions, std::span<float> heights) const {
    field_.sample(directions, heights);
    for (float& height : heights) height = std::max(deepest_ground, height);
}

Material Planet::material(float ground) const {
    const Palette& palette = settings_.color;
    if (is_sea(ground)) {
        const float depth = share_of(ground, *sea_level_, std::min(lowest_, *sea_level_));
        return {color_at(palette.sea, palette.sea_blend, depth),
                static_cast<float>(palette.sea_roughness)};
    }
    const float base = std::max(lowest_, sea_level_.value_or(lowest_));
    const float height = share_of(ground, base, std::max(highest_, base));
    return {color_at(palette.gradient, palette.blend, height),
            static_cast<float>(palette.roughness)};
}

}  // namespace nebula
