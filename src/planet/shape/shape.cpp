#include "planet/shape/shape.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/errors.h"
#include "core/math/hash.h"
#include "core/math/places.h"
#include "core/math/portable_math.h"
#include "core/math/vectorized.h"
#include "planet/features/features.h"
#include "planet/geography/geography.h"
#include "planet/ground/fine_ground.h"
#include "planet/shape/survey.h"

namespace nebula {
namespace {

/// Where `value` lies between two ends; 0 when they are one, as on a flat planet.
float share_of(float value, float from, float to) {
    return from == to ? 0 : (value - from) / (to - from);
}

void check_heights(const std::vector<float>& heights) {
    int within = 0;
    for (const float height : heights) within += std::abs(height) < wildest_height ? 1 : 0;
    if (within == std::ssize(heights)) return;
    throw InputError("the ground reaches past a million radii; lower strength or persistence");
}

std::shared_ptr<Features> features_from(std::vector<Mark> marks) {
    return marks.empty() ? nullptr : std::make_shared<Features>(std::move(marks));
}

}  // namespace

Shape::Shape(const PlanetSettings& settings, const Progress& progress, ByteCache* cache)
    : terrain_(settings.terrain.value_or(Terrain{})),
      remap_{terrain_.curve, terrain_.terraces, terrain_.terrace_steepness},
      scale_(static_cast<float>(terrain_.relief)) {
    std::vector<Mark> marks = marks_of(settings);
    foundation_ = foundation_print(settings, marks);
    const auto features = features_from(std::move(marks));
    const auto field = std::make_shared<HeightField>(
        settings.layers, settings.seed_of_shape(),
        progress.part(0, settings.geography ? 0.02 : 0.4), features.get());
    field_ = field;
    std::vector<float> heights =
        field->survey(settings.geography ? progress.part(0.02, 0.05) : progress.part(0.4, 1));
    check_heights(heights);
    fit(heights);
    check_heights(heights);
    if (settings.geography)
        add_geography(settings, features.get(), cache, progress.part(0.05, 1), heights);
    std::tie(lowest_, highest_) = range_of(heights);
    for (std::size_t i = 0; i < heights.size(); i += 16)
        land_print_ = hash(land_print_, std::bit_cast<std::uint32_t>(heights[i]));
    base_lowest_ = lowest_;
    if (settings.ocean && !geography_)
        flood(*settings.ocean, static_cast<std::uint64_t>(settings.seed_of_shape()), heights);
    // Under a sea at a set height the floor may be cut off, as imported planets need.
    const bool hidden = settings.ocean && settings.ocean->height > deepest_ground;
    if (lowest_ <= deepest_ground && !hidden) {
        throw InputError(
            fmt::format("the ground sinks {:.3g} radii, through the planet's center; lower the "
                        "relief, or a strength",
                        -lowest_));
    }
    lowest_ = std::max(lowest_, deepest_ground);
    std::tie(base_lowest_, base_highest_) = std::pair(lowest_, highest_);
    if (settings.climate) add_climate(settings, progress.part(1, 1));
    if (settings.ground) add_fine_ground(settings);
    std::tie(base_lowest_, base_highest_) = std::pair(lowest_, highest_);
    add_features(features);
}

Shape::Shape(const Shape& other, const PlanetSettings& settings) : Shape(other) {
    std::tie(lowest_, highest_) = std::pair(base_lowest_, base_highest_);
    add_features(features_from(marks_of(settings)));
}

// They come last, so that the sea, the climate and the colors beyond them stay as they were.
void Shape::add_features(const std::shared_ptr<Features>& features) {
    features_ = features;
    if (!features) return;
    features->settle(MarkStage::broad, sea_level_, [&](auto places, auto heights, auto water) {
        broad_ground(std::vector<Vec3f>(places.begin(), places.end()), {heights, {}, water});
    });
    features->settle(MarkStage::fine, sea_level_, [&](auto places, auto heights, auto water) {
        sample(places, {heights, {}, water});
    });
    const std::vector<Vec3> extremes = features->extremes();
    for (const float height : GroundSamples(*this, extremes, survey_footprint).heights) {
        lowest_ = std::min(lowest_, height);
        highest_ = std::max(highest_, height);
    }
}

bool Shape::has_inland_water() const {
    return geography_ || (features_ && features_->has_lakes());
}

void Shape::add_fine_ground(const PlanetSettings& settings) {
    fine_ = std::make_shared<FineGround>(*settings.ground, settings.seed_of_shape(),
                                         settings.radius_of_shape());
    // A geography dwarfs the detail and is slow to sample, but a smooth sphere has no other relief.
    std::vector<Vec3f> places(geography_ ? 64 : 4096);
    for (std::size_t i = 0; i < places.size(); ++i)
        places[i] = survey_directions()[i * (survey_directions().size() / places.size())];
    const std::vector<float> detailed = GroundSamples(*this, places).heights;
    for (const float height : detailed)
        land_print_ = hash(land_print_, std::bit_cast<std::uint32_t>(height));
    if (!sea_floor_) lowest_ = std::min(lowest_, std::ranges::min(detailed));
    highest_ = std::max(highest_, std::ranges::max(detailed));
}

void Shape::add_climate(const PlanetSettings& settings, const Progress& progress) {
    if (geography_) {
        meters_per_height_ = 1 / geography_->height_of(1);
        climate_ = {geography_, &geography_->world().climate};
        return;
    }
    const float span = highest_ - surface(lowest_);
    meters_per_height_ = static_cast<float>(settings.radius_of_shape());
    if (span > 0 &&
        (span * meters_per_height_ > 12000 || WorldScale(meters_per_height_).river_widening > 1))
        meters_per_height_ = 7000 / span;
    const auto altitudes = [&](std::span<const Vec3f> directions, std::span<float> meters) {
        ground(directions, meters);
        for (float& height : meters)
            height = is_sea(height) ? -1 : std::max(altitude(height), 1.0F);
    };
    climate_ = std::make_shared<SeasonalClimate>(*settings.climate, altitudes, progress);
}

float Shape::altitude(float ground) const {
    return (ground - (geography_ ? sea_level_.value_or(0) : surface(base_lowest_))) *
           meters_per_height_;
}

/// `heights` are the survey's.
void Shape::add_geography(const PlanetSettings& settings, const Features* features,
                          ByteCache* cache, const Progress& progress, std::vector<float>& heights) {
    const auto layers = [&](std::span<const Vec3f> directions, std::span<float> found) {
        ground(directions, found);
    };
    geography_ = std::make_shared<Geography>(settings,
                                             settings.layers.empty() ? Geography::Layers() : layers,
                                             features, foundation_, cache, progress.part(0, 0.95));
    geography_->survey(heights, cache, progress.part(0.95, 1));
    check_heights(heights);
    sea_level_ = geography_->sea_level();
    const auto flooded = std::ranges::count_if(heights, [&](float h) { return is_sea(h); });
    sea_coverage_ = static_cast<double>(flooded) / static_cast<double>(heights.size());
}

void Shape::fit(std::vector<float>& heights) {
    if (remap_.is_needed()) std::tie(remap_.low, remap_.high) = range_of(heights);
    if (terrain_.lowest) {
        std::vector<float> remapped = heights;
        remap_.apply(remapped);
        const auto [low, high] = range_of(remapped);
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
    base_lowest_ = lowest_ = std::ranges::min(heights);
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
    remap_.apply(sums);
    // Copies, which the compiler knows that the stores cannot change.
    const auto [scale, shift, floor, ceiling] = std::array{scale_, shift_, floor_, ceiling_};
    for (float& sum : sums) sum = std::clamp(sum * scale + shift, floor, ceiling);
}

void Shape::carve_shelf(std::span<float> heights) const {
    const float sea = *sea_level_;
    const float bottom = base_lowest_;
    std::array<double, batch_size> memory;
    for (std::size_t first = 0; first < heights.size(); first += batch_size) {
        const std::span part = heights.subspan(first, std::min(batch_size, heights.size() - first));
        if (std::ranges::none_of(part, [&](float height) { return height <= sea; })) continue;
        const std::span depths = std::span(memory).first(part.size());
        for (std::size_t i = 0; i < part.size(); ++i)
            depths[i] = share_of(part[i], sea, std::min(bottom, sea));
        sea_floor_->apply(depths);
        for (std::size_t i = 0; i < part.size(); ++i) {
            const float carved = sea - static_cast<float>(depths[i]) * (sea - bottom);
            part[i] = part[i] <= sea ? carved : part[i];
        }
    }
}

void Shape::sample(std::span<const Vec3f> directions, const GroundSpans& found,
                   double footprint) const {
    if (!fine_) return broad_ground(directions, found);
    std::vector<Vec3> exact(directions.size());
    std::ranges::transform(directions, exact.begin(), [](const Vec3& d) { return normalize(d); });
    fine_->sample(*this, exact, footprint, found);
}

void Shape::sample(std::span<const Vec3> directions, const GroundSpans& found,
                   double footprint) const {
    fine_ ? fine_->sample(*this, directions, footprint, found)
          : broad_ground(std::vector<Vec3f>(directions.begin(), directions.end()), found);
}

void Shape::broad_ground(std::span<const Vec3f> directions, const GroundSpans& found,
                         bool with_features) const {
    const std::span heights = found.heights;
    const std::span ejecta = found.ejecta;
    const std::span water = found.water;
    if (!geography_) std::ranges::fill(water, InlandWater{});
    const bool has_features =
        with_features && features_ && !features_->of_stage(MarkStage::broad).is_empty();
    parallel_for(directions.size(), 16 * batch_size, [&](std::size_t begin, std::size_t end) {
        const std::span part = heights.subspan(begin, end - begin);
        field_->sample(directions.subspan(begin, part.size()), part,
                       ejecta.empty() ? ejecta : ejecta.subspan(begin, part.size()));
        reshape(part);
        if (lakes_) dig_lakes(directions.subspan(begin, part.size()), part);
        if (sea_floor_) vectorized([&] { carve_shelf(part); });
        if (geography_ || has_features) {
            for_batches(directions.subspan(begin, part.size()), [&](std::size_t first,
                                                                    const PointBatch& points) {
                const std::span own_water = water.empty() ? water : water.subspan(begin + first);
                FloatBatch floors;
                FloatBatch* const shores =
                    geography_ && geography_->has_firm_features() ? &floors : nullptr;
                if (geography_) geography_->sample(points, part.subspan(first), own_water, shores);
                if (has_features)
                    lay_features(
                        points, shores,
                        {part.subspan(first),
                         ejecta.empty() ? ejecta : ejecta.subspan(begin + first), own_water});
            });
        }
        vectorized([&] {
            for (float& height : part) height = std::max(deepest_ground, height);
        });
    });
}

void Shape::lay_features(const PointBatch& points, const FloatBatch* floors,
                         const GroundSpans& found) const {
    const std::span heights = found.heights;
    std::array<double, batch_size> exact;
    std::copy_n(heights.begin(), points.count, exact.begin());
    features_->shape(MarkStage::broad, points, {}, {exact, found.water, found.ejecta});
    for (std::size_t i = 0; i < points.count; ++i) {
        const auto height = static_cast<float>(exact[i]);
        heights[i] =
            floors != nullptr && height != heights[i] ? std::max(height, (*floors)[i]) : height;
    }
}

template <class Direction>
void Shape::find_heights(std::span<const Direction> directions, Sea sea, std::span<float> found,
                         double footprint) const {
    std::vector<InlandWater> water(has_inland_water() && sea != Sea::drained ? directions.size()
                                                                             : 0);
    sample(directions, {found, {}, water}, footprint);
    for (std::size_t i = 0; i < water.size(); ++i) found[i] = std::max(found[i], water[i].level);
    if (sea != Sea::filled) return;
    for (float& height : found) height = surface(height);
}

void Shape::heights(std::span<const Vec3f> directions, Sea sea, std::span<float> found,
                    double footprint) const {
    find_heights(directions, sea, found, footprint);
}

void Shape::heights(std::span<const Vec3> directions, Sea sea, std::span<float> found,
                    double footprint) const {
    find_heights(directions, sea, found, footprint);
}

float Shape::height_share(float ground) const {
    const float base = std::max(base_lowest_, sea_level_.value_or(base_lowest_));
    // What is raised on a smooth sphere, or out of an endless sea, needs a scale too.
    return share_of(ground, base,
                    base_highest_ > base ? base_highest_
                    : features_          ? base + 0.06F
                                         : base);
}

float Shape::depth_share(float ground) const {
    return share_of(ground, *sea_level_, std::min(base_lowest_, *sea_level_));
}

float Shape::slope_baseline() const {
    if (fine_) return 0;
    // On a geography it is 130 m of the Earth, and as much wider as the ground is exaggerated.
    return geography_ ? std::max(shortest_baseline, geography_->height_of(130)) : 0.004F;
}

GroundSamples::GroundSamples(const Shape& shape, std::size_t count)
    : heights(count),
      ejecta(count),
      water(shape.has_inland_water() ? count : 0),
      lies(shape.fine() != nullptr ? count : 0) {}

GroundSamples::GroundSamples(const Shape& shape, std::span<const Vec3f> directions,
                             double footprint)
    : GroundSamples(shape, directions.size()) {
    shape.sample(directions, {heights, ejecta, water, lies}, footprint);
}

GroundSamples::GroundSamples(const Shape& shape, std::span<const Vec3> directions, double footprint)
    : GroundSamples(shape, directions.size()) {
    shape.sample(directions, {heights, ejecta, water, lies}, footprint);
}

float slope_of(const Vec3f& normal, const Vec3f& up) {
    // Biomes depend on it, and props on them.
    return static_cast<float>(portable::atan2(length(cross(normal, up)), dot(normal, up)) / degree);
}

void Shape::local_normals(std::span<const Vec3> directions, std::span<Vec3f> found,
                          double footprint) const {
    if (!fine_) {
        const std::vector<Vec3f> narrowed(directions.begin(), directions.end());
        return normals(narrowed, GroundSamples(*this, narrowed).heights, found, shortest_baseline);
    }
    // Three places evenly around each one, which are half a step from it.
    const double reach = std::max(0.25 / fine_->radius(), std::min(0.6 * footprint, 0.002));
    constexpr double sine = std::numbers::sqrt3 / 2;
    std::vector<Vec3> around;
    around.reserve(3 * directions.size());
    for (const Vec3& up : directions) {
        const glm::dmat3 axes = local_axes(up);
        for (const Vec2& way : {Vec2(0, 1), Vec2(-sine, -0.5), Vec2(sine, -0.5)})
            around.push_back(normalize(axes * Vec3(way * reach, 1)));
    }
    std::vector<float> rises(around.size());
    sample(around, {rises}, footprint);
    const auto point = [&](std::size_t i) { return around[i] * (1.0 + rises[i]); };
    for (std::size_t i = 0; i < directions.size(); ++i)
        found[i] =
            normalize(cross(point(3 * i + 1) - point(3 * i), point(3 * i + 2) - point(3 * i)));
}

void Shape::normals(std::span<const Vec3f> directions, std::span<const float> heights,
                    std::span<Vec3f> found, float baseline) const {
    if (fine_) {
        std::vector<Vec3> exact(directions.size());
        std::ranges::transform(directions, exact.begin(),
                               [](const Vec3& d) { return normalize(d); });
        return local_normals(exact, found, baseline > slope_baseline() ? baseline : 0);
    }
    parallel_for(directions.size(), 8 * batch_size, [&](std::size_t begin, std::size_t end) {
        PointBatch ups;
        PointBatch easts;
        std::array<Vec3f, 2 * batch_size> beside;
        std::array<float, 2 * batch_size> rises;
        for (std::size_t first = begin; first < end; first += batch_size) {
            const std::size_t count = std::min(batch_size, end - first);
            ups.assign(directions.subspan(first, count));
            vectorized([&] {
                for (std::size_t i = 0; i < count; ++i) {
                    const bool at_pole = std::abs(ups.x[i]) + std::abs(ups.y[i]) == 0;
                    easts.set(i,
                              normalize(Vec3f(at_pole ? 0 : -ups.y[i], at_pole ? 1 : ups.x[i], 0)));
                }
                for (std::size_t i = 0; i < count; ++i)
                    beside[i] = normalize(ups[i] + easts[i] * baseline);
                for (std::size_t i = 0; i < count; ++i)
                    beside[count + i] = normalize(ups[i] + cross(ups[i], easts[i]) * baseline);
            });
            ground(std::span(beside).first(2 * count), std::span(rises).first(2 * count));
            vectorized([&] {
                const float* const middles = &heights[first];
                Vec3f* const normals = &found[first];
                for (std::size_t i = 0; i < count; ++i) {
                    const Vec3f uphill = easts[i] * (rises[i] - middles[i]) +
                                         cross(ups[i], easts[i]) * (rises[count + i] - middles[i]);
                    normals[i] = normalize(ups[i] - uphill / (baseline * (1 + middles[i])));
                }
            });
        }
    });
}

}  // namespace nebula
