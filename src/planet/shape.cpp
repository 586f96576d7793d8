#include "planet/shape.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/errors.h"
#include "planet/survey.h"

namespace nebula {
namespace {

/// Pits that the survey missed stop short of the center.
constexpr float deepest_ground = -0.999F;

/// Where `value` lies between two ends; 0 when they are one, as on a flat planet.
float share_of(float value, float from, float to) {
    return from == to ? 0 : (value - from) / (to - from);
}

void check_heights(const std::vector<float>& heights) {
    if (std::ranges::all_of(heights, [](float height) { return std::abs(height) < 1e6F; })) return;
    throw InputError("the ground reaches past a million radii; lower strength or persistence");
}

}  // namespace

Shape::Shape(const PlanetSettings& settings)
    : field_(settings.layers, settings.seed),
      terrain_(settings.terrain.value_or(Terrain{})),
      remap_{terrain_.curve, terrain_.terraces, terrain_.terrace_steepness},
      scale_(static_cast<float>(terrain_.relief)) {
    std::vector<float> heights(survey_directions().size());
    field_.sample(survey_directions(), heights);
    check_heights(heights);
    fit(heights);
    check_heights(heights);
    lowest_ = std::ranges::min(heights);
    highest_ = std::ranges::max(heights);
    if (settings.ocean) flood(*settings.ocean, heights);
    // Under a sea at a set height the floor may be cut off, as imported planets need.
    const bool hidden = settings.ocean && settings.ocean->height > deepest_ground;
    if (lowest_ <= deepest_ground && !hidden) {
        throw InputError(
            fmt::format("the ground sinks {:.3g} radii, through the planet's center; lower "
                        "strength or ground_level",
                        -lowest_));
    }
    lowest_ = std::max(lowest_, deepest_ground);
}

void Shape::fit(std::vector<float>& heights) {
    if (remap_.is_needed()) {
        remap_.low = std::ranges::min(heights);
        remap_.high = std::ranges::max(heights);
    }
    if (terrain_.lowest) {
        float low = HUGE_VALF;
        float high = -HUGE_VALF;
        for (const float height : heights) {
            low = std::min(low, remap_(height));
            high = std::max(high, remap_(height));
        }
        floor_ = static_cast<float>(*terrain_.lowest);
        ceiling_ = static_cast<float>(*terrain_.highest);
        scale_ = high > low ? (ceiling_ - floor_) / (high - low) : 0;
        shift_ = floor_ - low * scale_;
    }
    for (float& height : heights) height = shaped(height);
}

void Shape::flood(const Ocean& ocean, std::vector<float>& heights) {
    const double coverage = ocean.coverage.value_or(Ocean::default_coverage);
    if (ocean.height) {
        sea_level_ = static_cast<float>(*ocean.height);
    } else if (ocean.level) {
        sea_level_ = static_cast<float>(lowest_ * (1 - *ocean.level) + highest_ * *ocean.level);
    } else {
        // A level plain is either all wet or all dry, so take whichever is nearer the share asked
        // for.
        const float shore = quantile(heights, coverage);
        const auto below =
            static_cast<double>(std::ranges::count_if(heights, [&](float h) { return h < shore; }));
        const auto level = static_cast<double>(std::ranges::count(heights, shore));
        const bool wet = coverage * static_cast<double>(heights.size()) > below + level / 2;
        sea_level_ = wet ? shore : std::nextafter(shore, -1.0F);
    }
    const auto flooded = std::ranges::count_if(heights, [&](float h) { return is_sea(h); });
    sea_coverage_ = static_cast<double>(flooded) / static_cast<double>(heights.size());
    if (ocean.shelf == 0 || sea_coverage_ == 0) return;
    const double edge = depth_share(quantile(heights, sea_coverage_ * (1 - ocean.shelf)));
    const double foot = depth_share(quantile(heights, sea_coverage_ * (1 - ocean.shelf) * 0.8));
    if (edge > 0 && foot > edge && foot < 1) {
        sea_floor_ = {{0, 0},
                      {edge, std::min(ocean.shelf_depth, edge)},
                      {foot, std::max(foot, 0.55)},
                      {1, 1}};
    }
}

float Shape::shaped(float sum) const {
    return std::clamp(remap_(sum) * scale_ + shift_, floor_, ceiling_);
}

float Shape::with_shelf(float ground) const {
    if (!sea_floor_ || !is_sea(ground)) return ground;
    return *sea_level_ -
           static_cast<float>(curve_at(*sea_floor_, depth_share(ground))) * (*sea_level_ - lowest_);
}

void Shape::ground(std::span<const Vec3f> directions, std::span<float> heights,
                   std::span<float> ejecta) const {
    parallel_for(directions.size(), 16 * batch_size, [&](std::size_t begin, std::size_t end) {
        const std::span part = heights.subspan(begin, end - begin);
        field_.sample(directions.subspan(begin, part.size()), part,
                      ejecta.empty() ? ejecta : ejecta.subspan(begin, part.size()));
        for (float& height : part) height = std::max(deepest_ground, with_shelf(shaped(height)));
    });
}

float Shape::height_share(float ground) const {
    const float base = std::max(lowest_, sea_level_.value_or(lowest_));
    return share_of(ground, base, std::max(highest_, base));
}

float Shape::depth_share(float ground) const {
    return share_of(ground, *sea_level_, std::min(lowest_, *sea_level_));
}

void Shape::normals(std::span<const Vec3f> directions, std::span<const float> heights,
                    std::span<Vec3f> found) const {
    const auto east_of = [](const Vec3f& d) {
        return d.x == 0 && d.y == 0 ? Vec3f(0, 1, 0) : normalize(Vec3f(-d.y, d.x, 0));
    };
    std::vector<Vec3f> beside;
    beside.reserve(2 * directions.size());
    for (const Vec3f& d : directions) {
        beside.push_back(normalize(d + east_of(d) * slope_baseline));
        beside.push_back(normalize(d + cross(d, east_of(d)) * slope_baseline));
    }
    std::vector<float> rises(beside.size());
    ground(beside, rises);
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const Vec3f& d = directions[i];
        const Vec3f uphill = east_of(d) * (rises[2 * i] - heights[i]) +
                             cross(d, east_of(d)) * (rises[2 * i + 1] - heights[i]);
        found[i] = normalize(d - uphill / (slope_baseline * (1 + heights[i])));
    }
}

}  // namespace nebula
