#include "planet/shape.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/errors.h"
#include "core/hash.h"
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
    for (std::size_t i = 0; i < heights.size(); i += 16)
        land_print_ = hash(land_print_, std::bit_cast<std::uint32_t>(heights[i]));
    if (settings.ocean) flood(*settings.ocean, static_cast<std::uint64_t>(settings.seed), heights);
    // Under a sea at a set height the floor may be cut off, as imported planets need.
    const bool hidden = settings.ocean && settings.ocean->height > deepest_ground;
    if (lowest_ <= deepest_ground && !hidden) {
        throw InputError(
            fmt::format("the ground sinks {:.3g} radii, through the planet's center; lower the "
                        "relief, or a strength",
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
    reshape(heights);
}

void Shape::plan_lakes(float plain, double share, std::uint64_t seed, std::vector<float>& heights) {
    Lakes lakes{plain, {hash(seed, 700), 2, 6}, 0, 0.02F * (highest_ - lowest_)};
    std::vector<float> noise(heights.size());
    for_batches(survey_directions(), [&](std::size_t first, const PointBatch& points) {
        std::copy_n(lakes.noise(points).begin(), points.count, &noise[first]);
    });
    std::vector<float> on_plain;
    for (std::size_t i = 0; i < heights.size(); ++i) {
        if (heights[i] == plain) on_plain.push_back(noise[i]);
    }
    lakes.shore = quantile(on_plain, share);
    lakes_ = lakes;
    dig_lakes(survey_directions(), heights);
    lowest_ = std::ranges::min(heights);
}

void Shape::dig_lakes(std::span<const Vec3f> directions, std::span<float> heights) const {
    for_batches(directions, [&](std::size_t first, const PointBatch& points) {
        const FloatBatch noise = lakes_->noise(points);
        for (std::size_t i = 0; i < points.count; ++i) {
            if (heights[first + i] != lakes_->plain || noise[i] > lakes_->shore) continue;
            heights[first + i] = *sea_level_ - lakes_->depth * (lakes_->shore - noise[i]);
        }
    });
}

void Shape::flood(const Ocean& ocean, std::uint64_t seed, std::vector<float>& heights) {
    const double coverage = ocean.coverage.value_or(Ocean::default_coverage);
    if (ocean.height) {
        sea_level_ = static_cast<float>(*ocean.height);
    } else if (ocean.level) {
        sea_level_ = static_cast<float>(lowest_ * (1 - *ocean.level) + highest_ * *ocean.level);
    } else {
        std::vector<float> sorted = heights;
        const float shore = quantile(sorted, coverage);
        const auto count = static_cast<double>(heights.size());
        const auto below =
            static_cast<double>(std::ranges::count_if(heights, [&](float h) { return h < shore; }));
        const auto level = static_cast<double>(std::ranges::count(heights, shore));
        const double wet_share = (coverage * count - below) / level;
        const bool split =
            level > 0.002 * count && wet_share > 0 && wet_share < 1 && lowest_ < highest_;
        sea_level_ = wet_share > 0.5 && !split ? shore : std::nextafter(shore, -1.0F);
        if (split) plan_lakes(shore, wet_share, seed, heights);
    }
    const auto flooded = std::ranges::count_if(heights, [&](float h) { return is_sea(h); });
    sea_coverage_ = static_cast<double>(flooded) / static_cast<double>(heights.size());
    if (ocean.shelf == 0 || sea_coverage_ == 0 || *sea_level_ > highest_) return;
    const double edge = depth_share(quantile(heights, sea_coverage_ * (1 - ocean.shelf)));
    const double foot = depth_share(quantile(heights, sea_coverage_ * (1 - ocean.shelf) * 0.8));
    if (edge > 0 && foot > edge && foot < 1) {
        sea_floor_.emplace(Curve{{0, 0},
                                 {edge, std::min(ocean.shelf_depth, edge)},
                                 {foot, std::max(foot, 0.55)},
                                 {1, 1}});
    }
}

void Shape::reshape(std::span<float> sums) const {
    if (remap_.is_needed()) {
        for (float& sum : sums) sum = remap_(sum);
    }
    // Copies, which the compiler knows that the stores cannot change.
    const auto [scale, shift, floor, ceiling] = std::array{scale_, shift_, floor_, ceiling_};
    for (float& sum : sums) sum = std::clamp(sum * scale + shift, floor, ceiling);
}

float Shape::with_shelf(float ground) const {
    if (!is_sea(ground)) return ground;
    return *sea_level_ -
           static_cast<float>((*sea_floor_)(depth_share(ground))) * (*sea_level_ - lowest_);
}

void Shape::ground(std::span<const Vec3f> directions, std::span<float> heights,
                   std::span<float> ejecta) const {
    parallel_for(directions.size(), 16 * batch_size, [&](std::size_t begin, std::size_t end) {
        const std::span part = heights.subspan(begin, end - begin);
        field_.sample(directions.subspan(begin, part.size()), part,
                      ejecta.empty() ? ejecta : ejecta.subspan(begin, part.size()));
        reshape(part);
        if (lakes_) dig_lakes(directions.subspan(begin, part.size()), part);
        if (sea_floor_) {
            for (float& height : part) height = with_shelf(height);
        }
        for (float& height : part) height = std::max(deepest_ground, height);
    });
}

void Shape::heights(std::span<const Vec3f> directions, Sea sea, std::span<float> found) const {
    ground(directions, found);
    if (sea == Sea::drained) return;
    for (float& height : found) height = surface(height);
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
