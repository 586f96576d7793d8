#include "planet/geography/geography.h"

#include <algorithm>
#include <bit>

#include "core/math/hash.h"
#include "core/math/portable_math.h"
#include "planet/geography/water/image_streams.h"
#include "planet/geography/world_cache.h"
#include "planet/shape/survey.h"

namespace nebula {

Geography::Geography(const PlanetSettings& planet, const Layers& layers, const Features* features,
                     std::uint64_t foundation, ByteCache* cache, const Progress& progress)
    : seed_(hash(hash(static_cast<std::uint64_t>(planet.seed_of_shape()), 0x6e0),
                 static_cast<std::uint64_t>(planet.geography->seed))),
      scale_(planet.radius_of_shape()),
      per_meter_(static_cast<float>(std::max(planet.terrain.value_or(Terrain{}).relief, 1e-6) /
                                    scale_.height_radius)),
      least_discharge_(
          planet.geography->rivers == 0
              ? HUGE_VALF
              : static_cast<float>(1200 * portable::exp(-7.5 * planet.geography->rivers))),
      grid_(static_cast<std::size_t>(planet.geography->resolution)),
      warp_(hash(seed_, 60)),
      roughness_(make_octaves({hash(seed_, 61), 5, 170, 2.6, 0.5})) {
    const GeographySettings& settings = *planet.geography;
    if (settings.erosion_in_effect() == 0 && settings.image) roughness_.clear();
    if (!is_worth_caching()) cache = nullptr;
    WorldRecipe recipe = make_recipe(planet, layers);
    if (foundation != 0)
        recipe.features = {features, foundation, warp_.to_planet(grid_.places(), 4), per_meter_};
    world_ = cached_world(grid_, recipe, cache, progress);
    const auto widening = static_cast<float>(settings.river_width * scale_.river_widening);
    key_ = hash(hash(world_key(recipe), std::bit_cast<std::uint32_t>(per_meter_)),
                std::bit_cast<std::uint32_t>(widening));
    valleys_.emplace(grid_, world_, per_meter_ * 1000 * earth_km);
    courses_.emplace(grid_, world_, *valleys_, least_discharge_, widening, cache, key_);

    // Where a gorge was cut, only its river's bed is then lower than the image.
    for (Node node = 0; roughness_.empty() && node < grid_.size(); ++node)
        given_[node] = world_.heights[node] - (recipe.features ? world_.feature_rises[node] : 0);
    if (!given_.empty() || has_firm_features()) find_shore_levels();
}

float Geography::floor_at(const WorldGrid::Spot& spot) const {
    float away = 0;
    for (std::size_t i = 0; i < 3; ++i)
        away += shore_levels_[spot.corners[i]] < world_.heights[spot.corners[i]] - 1999
                    ? spot.weights[i]
                    : 0;
    return spot.blend(shore_levels_) - 1e5F * away * away * away * away;
}

void Geography::find_shore_levels() {
    shore_levels_.resize(grid_.size());
    grid_.for_nodes([&](Node node) {
        const Waters& waters = world_.waters;
        shore_levels_[node] = world_.heights[node] - 2000;
        for (const Node next : grid_.neighbors(node)) {
            if (waters.lake_numbers[node] == no_lake && waters.lake_numbers[next] != no_lake)
                shore_levels_[node] =
                    std::max(shore_levels_[node], waters.lakes[waters.lake_numbers[next]].level);
        }
    });
}

WorldRecipe Geography::make_recipe(const PlanetSettings& planet, const Layers& layers) {
    using enum WorldRecipe::SeaRule;
    WorldRecipe recipe{.settings = *planet.geography,
                       .seed = seed_,
                       .climate = planet.climate,
                       .sea_rule = planet.geography->sea ? height : none};
    if (const auto& ocean = planet.ocean) {
        recipe.sea_rule = ocean->height ? height : ocean->level ? level : coverage;
        recipe.sea_value =
            ocean->height
                ? *ocean->height / per_meter_
                : ocean->level.value_or(ocean->coverage.value_or(Ocean::default_coverage));
    }
    if (!layers && !recipe.settings.image) return recipe;

    const std::vector<Vec3f> directions = warp_.to_planet(grid_.places(), 4);
    given_.resize(grid_.size());
    if (layers) {
        layers(directions, given_);
        for (float& given : given_) given /= per_meter_;
        recipe.layer_heights = given_;
    }
    if (recipe.settings.image) {
        const auto [low, high] = recipe.settings.image_range();
        image_.emplace(recipe.settings.loaded_image);
        image_low_ = static_cast<float>(low);
        image_span_ = static_cast<float>(high - low);
        recipe.image_heights.resize(grid_.size());
        std::vector<float>& heights = recipe.image_heights;
        grid_.for_nodes([&](Node node) {
            float& height = heights[node] = image_height(directions[node]);
            // Water must not slip through a ridge that lies between two nodes.
            for (const Node next : grid_.neighbors(node)) {
                if (height > 0)
                    height = std::max(height, image_height(normalize(glm::mix(
                                                  directions[node], directions[next], 0.35F))));
            }
        });
        const ImageStreams streams(recipe.settings);
        const std::vector<WorldGrid::Spot> spots = spots_at(streams.directions);
        for (std::size_t i = 0; i < spots.size(); ++i)
            heights[spots[i].nearest()] = std::min(heights[spots[i].nearest()], streams.heights[i]);
        for (Node node = 0; node < grid_.size(); ++node) given_[node] += heights[node];
    }
    return recipe;
}

void Geography::survey(std::vector<float>& heights, ByteCache* cache,
                       const Progress& progress) const {
    Fingerprint print;
    print.add_bits(key_);
    print.add_block(std::as_bytes(std::span(heights)));
    const auto make = [&] {
        for_batches(survey_directions(), progress,
                    [&](std::size_t first, const PointBatch& points) {
                        sample(points, std::span(heights).subspan(first), {});
                    });
    };
    // The key knows an image only at the nodes.
    find_or_make(is_worth_caching() && !image_ ? cache : nullptr, print.value(), make, heights);
}

std::optional<float> Geography::sea_level() const {
    return world_.sea_level == no_sea ? std::nullopt : std::optional(height_of(world_.sea_level));
}

std::vector<WorldGrid::Spot> Geography::spots_at(std::span<const Vec3f> directions) const {
    std::vector<WorldGrid::Spot> spots(directions.size());
    for_batches(directions, [&](std::size_t first, PointBatch places) {
        warp_.to_grid(places);
        grid_.locate(places, std::span(spots).subspan(first));
    });
    return spots;
}

float Geography::plate_share(const WorldGrid::Spot& spot, std::uint8_t plate) const {
    float share = 0;
    for (std::size_t i = 0; i < 3; ++i)
        share += world_.plates[spot.corners[i]] == plate ? spot.weights[i] : 0;
    return share;
}

std::uint8_t Geography::plate_at(const WorldGrid::Spot& spot) const {
    return world_.plates[std::ranges::max(
        spot.corners, {}, [&](Node corner) { return plate_share(spot, world_.plates[corner]); })];
}

void Geography::sample(const PointBatch& points, std::span<float> heights,
                       std::span<InlandWater> water, FloatBatch* floors) const {
    PointBatch places = points;
    warp_.to_grid(places);
    std::array<WorldGrid::Spot, batch_size> spots;
    grid_.locate(places, spots);
    FloatBatch roughness{};
    if (!roughness_.empty()) fractal_noise(roughness_, points, roughness);
    FloatBatch ground;
    valleys_->find_heights(places, spots, roughness, ground);

    const Waters& waters = world_.waters;
    for (std::size_t i = 0; i < places.count; ++i) {
        const WorldGrid::Spot& spot = spots[i];
        RiverCourses::Shaped shaped{ground[i]};
        if (const Node nearest = spot.nearest(); courses_->has_any(nearest))
            shaped = courses_->shape(places[i], nearest, ground[i], valleys_->freedom(spot),
                                     roughness[i]);
        if (!given_.empty()) {
            const float between = heights[i] / per_meter_ + (image_ ? image_height(points[i]) : 0) -
                                  spot.blend(given_);
            shaped.height +=
                std::max(between, std::min(spot.blend(shore_levels_) - shaped.height, 0.0F)) *
                shaped.untouched;
        }
        if (floors != nullptr) (*floors)[i] = height_of(std::min(shaped.height, floor_at(spot)));
        const float firm_rise = has_firm_features() ? spot.blend(world_.firm_rises) : 0;
        shaped.height -= firm_rise;
        shaped.water.level -= firm_rise;
        shaped.water.river_level -= firm_rise;
        heights[i] = height_of(shaped.height);
        if (water.empty()) continue;

        for (const Node corner : spot.corners) {
            const std::uint32_t lake = waters.lake_numbers[corner];
            if (lake == no_lake || waters.lakes[lake].level <
                                       shaped.water.level + (shaped.water.is_lake ? 0 : firm_rise))
                continue;
            shaped.water.level = waters.lakes[lake].level;
            shaped.water.is_lake = true;
        }
        water[i] = shaped.water;
        water[i].level = height_of(shaped.water.level);
        water[i].river_level = height_of(shaped.water.river_level);
    }
}

}  // namespace nebula
