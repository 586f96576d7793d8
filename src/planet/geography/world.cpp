#include "planet/geography/world.h"

#include <algorithm>

#include "core/math/hash.h"
#include "planet/geography/land/erosion.h"
#include "planet/geography/water/seas.h"
#include "planet/shape/survey.h"

namespace nebula {
namespace {

Bedrock bedrock_of_image(const WorldGrid& grid, const std::vector<float>& heights) {
    Bedrock rock{heights, std::vector<float>(grid.size())};
    grid.for_nodes([&](Node node) {
        float steps = 0;
        for (const Node next : grid.neighbors(node))
            steps += std::abs(std::max(heights[next], 0.0F) - std::max(heights[node], 0.0F));
        // As it would be on the usual grid.
        const float per_step = std::sqrt(static_cast<float>(grid.resolution()) / 256) /
                               static_cast<float>(grid.neighbors(node).size());
        rock.reliefs[node] = 6 * ramp(-600.0F, -200.0F, heights[node]) +
                             0.02F * std::max(heights[node], 0.0F) + 0.6F * steps * per_step;
    });
    return rock;
}

float sea_level_of(const WorldRecipe& recipe, const World& world) {
    using enum WorldRecipe::SeaRule;
    // The finer ridges stand anywhere from 0 to about three times the relief.
    std::vector<float> heights = world.heights;
    for (std::size_t i = 0; i < heights.size(); ++i)
        heights[i] += world.reliefs[i] * static_cast<float>(mix(i) >> 56U) * (2.6F / 255) +
                      sea_hills(heights[i]) * 0.8F;
    if (recipe.sea_rule == coverage) return quantile(heights, recipe.sea_value);
    const auto [low, high] = range_of(heights);
    const auto value = static_cast<float>(recipe.sea_value);
    return recipe.sea_rule == none    ? no_sea
           : recipe.sea_rule == level ? std::lerp(low, high, value)
                                      : value;
}

}  // namespace

World make_world(const WorldGrid& grid, const WorldRecipe& recipe, const Progress& progress) {
    const GeographySettings& settings = recipe.settings;
    Bedrock rock = settings.image ? bedrock_of_image(grid, recipe.image_heights)
                                  : raise_bedrock(grid, settings, recipe.seed,
                                                  recipe.features ? recipe.features->sketch()
                                                                  : std::vector<Sketched>(),
                                                  progress.part(0, 0.3));

    if (settings.image) raise_inland_pockets(grid, rock.heights);

    LargeFeatures::Firm firm;
    std::vector<float> feature_rises =
        recipe.features && settings.image ? rock.heights : std::vector<float>();
    if (recipe.features) {
        using enum WorldRecipe::SeaRule;
        firm = recipe.features->add_to(
            rock, recipe.sea_rule == none
                      ? std::nullopt
                      : std::optional(recipe.sea_rule == height ? recipe.sea_value : 0));
    }
    for (Node node = 0; node < feature_rises.size(); ++node)
        feature_rises[node] = rock.heights[node] - feature_rises[node];
    const std::vector<float> unworn = firm.shares.empty() ? std::vector<float>() : rock.heights;

    // This is done for a sea at 0 wherever the sea really is, so that moving the sea keeps the
    // world.
    const auto erosion = static_cast<float>(settings.erosion_in_effect());
    const auto wear = static_cast<float>(settings.image ? 1 : 0.6 + settings.age);
    if (erosion > 0) {
        erode(grid, erosion * wear, std::max(erosion - 1, 0.0F), hash(recipe.seed, 50), rock,
              progress.part(0.3, 0.65));
    } else {
        std::ranges::fill(rock.reliefs, 0);
    }
    grid.for_nodes([&](Node node) {
        float& height = rock.heights[node];
        if (!unworn.empty()) {
            height += 0.9F * firm.shares[node] * std::max(unworn[node] - height, 0.0F);
            rock.reliefs[node] *= 1 - 0.88F * firm.shares[node];
        }
        if (!rock.hollows.empty())
            height -= std::min(rock.hollows[node], 0.97F * std::max(height, 0.0F));
        if (!recipe.layer_heights.empty()) height += recipe.layer_heights[node];
        // On dead level ground, water would go in the order of the nodes' numbers.
        height += static_cast<float>(mix(node) >> 56U) * 1e-3F * (height > 0 ? 1.0F : -1.0F);
    });

    World world{std::move(rock.heights), std::move(rock.reliefs), std::move(rock.plates),
                std::move(firm.rises), std::move(feature_rises)};
    world.sea_level = sea_level_of(recipe, world);
    if (recipe.climate) {
        const auto heights = [&](std::span<const Vec3f> directions, std::span<float> meters) {
            for_batches(directions, [&](std::size_t first, const PointBatch& points) {
                std::array<WorldGrid::Spot, batch_size> spots;
                grid.locate(points, spots);
                for (std::size_t i = 0; i < points.count; ++i)
                    meters[first + i] = world.altitude(spots[i].blend(world.heights) +
                                                       spots[i].blend(world.reliefs));
            });
        };
        world.climate = {*recipe.climate, heights, progress.part(0.65, 0.8)};
    }
    const WaterRules rules{world.sea_level,           static_cast<float>(settings.rain),
                           settings.image ? 2 : wear, erosion > 0,
                           hash(recipe.seed, 50),     &world.climate};
    world.waters = find_waters(grid, rules, world.heights, progress.part(0.8, 1));
    // Mud has buried the ridges on a lake's floor.
    grid.for_nodes([&](Node node) {
        if (const std::uint32_t lake = world.waters.lake_numbers[node]; lake != no_lake)
            world.reliefs[node] =
                std::min(world.reliefs[node],
                         0.15F * world.reliefs[node] +
                             0.25F * (world.waters.lakes[lake].level - world.heights[node]));
    });
    return world;
}

}  // namespace nebula
