#include "planet/geography/world_cache.h"

#include "core/math/hash.h"

namespace nebula {
namespace {

/// Smaller worlds are made about as quickly as they are read.
constexpr std::size_t least_cached_resolution = 100;

std::uint64_t key_of(const WorldRecipe& recipe) {
    Fingerprint print;
    // Of the code that makes worlds, so that no other version's are taken.
    print.add(NEBULA_WORLD_CODE);
    print.add_bits(recipe.seed);
    print.add_bits(static_cast<std::uint64_t>(recipe.sea_rule));
    print.add(recipe.sea_value);
    if (const auto& climate = recipe.climate) {
        const auto [sunlight, eccentricity, periapsis, tilt, day, year, locked] =
            climate->orbiting();
        for (const double number :
             {sunlight, eccentricity, periapsis, tilt, day, year, locked ? 1.0 : 0.0,
              climate->greenhouse, climate->is_draft ? 1.0 : 0.0})
            print.add(number);
    }
    for (const Field& field : geography_table().fields) {
        const Value value = field.get(&recipe.settings).value_or(Value(Names()));
        print.add_bits(value.index());
        if (const auto* number = std::get_if<double>(&value)) print.add(*number);
        if (const auto* whole = std::get_if<std::int64_t>(&value))
            print.add_bits(static_cast<std::uint64_t>(*whole));
    }
    print.add_block(std::as_bytes(std::span(recipe.image_heights)));
    print.add_block(std::as_bytes(std::span(recipe.layer_heights)));
    return print.value();
}

template <class Visit>
void for_lists(World& world, std::vector<float>& numbers, const Visit& visit) {
    Waters& waters = world.waters;
    const auto each = [&](auto&... lists) { (visit(lists), ...); };
    each(numbers, world.heights, world.reliefs, world.plates, waters.receivers, waters.discharges,
         waters.basins_km2, waters.lake_numbers, waters.lakes, waters.arms);
    SeasonalClimate& climate = world.climate;
    each(climate.temperatures, climate.extremes, climate.winds, climate.currents, climate.rains,
         climate.rain_sums, climate.means);
}

std::string packed(World& world) {
    std::string bytes;
    std::vector<float> numbers{world.sea_level};
    for_lists(world, numbers, [&](const auto& list) {
        const std::uint64_t count = list.size();
        bytes.append(reinterpret_cast<const char*>(&count), sizeof count);
        bytes.append(reinterpret_cast<const char*>(list.data()), std::span(list).size_bytes());
    });
    return bytes;
}

World unpacked(std::string_view bytes) {
    World world;
    std::vector<float> numbers;
    const auto take = [&](void* into, std::size_t size) {
        bytes.remove_prefix(bytes.copy(static_cast<char*>(into), size));
    };
    for_lists(world, numbers, [&](auto& list) {
        std::uint64_t count = 0;
        take(&count, sizeof count);
        list.resize(count);
        take(list.data(), std::span(list).size_bytes());
    });
    world.sea_level = numbers.at(0);
    return world;
}

}  // namespace

World cached_world(const WorldGrid& grid, const WorldRecipe& recipe, ByteCache* cache,
                   const Progress& progress) {
    if (cache == nullptr || grid.resolution() < least_cached_resolution)
        return make_world(grid, recipe, progress);
    const std::uint64_t key = key_of(recipe);
    if (const auto bytes = cache->find(key)) return unpacked(*bytes);
    World world = make_world(grid, recipe, progress);
    cache->keep(key, packed(world));
    return world;
}

}  // namespace nebula
