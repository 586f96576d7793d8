#include "planet/geography/world_cache.h"

#include "core/math/hash.h"

namespace nebula {

std::uint64_t world_key(const WorldRecipe& recipe) {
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
    if (recipe.features) {
        print.add_bits(recipe.features->print);
        print.add(recipe.features->per_meter);
    }
    print.add_block(std::as_bytes(std::span(recipe.image_heights)));
    print.add_block(std::as_bytes(std::span(recipe.layer_heights)));
    return print.value();
}

World cached_world(const WorldGrid& grid, const WorldRecipe& recipe, ByteCache* cache,
                   const Progress& progress) {
    World world;
    std::vector<float> numbers;
    const auto make = [&] {
        world = make_world(grid, recipe, progress);
        numbers = {world.sea_level};
    };
    Waters& waters = world.waters;
    SeasonalClimate& climate = world.climate;
    find_or_make(cache, world_key(recipe), make, numbers, world.heights, world.reliefs,
                 world.plates, world.firm_rises, world.feature_rises, waters.receivers,
                 waters.discharges, waters.basins_km2, waters.lake_numbers, waters.lakes,
                 waters.arms, climate.temperatures, climate.extremes, climate.winds,
                 climate.currents, climate.rains, climate.rain_sums, climate.means);
    world.sea_level = numbers.at(0);
    return world;
}

}  // namespace nebula
