#include "presets/geographies.h"

#include "core/text.h"

namespace nebula {

void give_geography(Draft& draft) {
    PlanetSettings& planet = draft.planet;
    const double sea = planet.ocean ? planet.ocean->coverage.value_or(Ocean::default_coverage) : 0;
    planet.ocean.reset();
    planet.geography = {.land = sea > 0 ? round_to_digits(1 - sea, 2) : 0.8,
                        .continents = draft.whole(3, 6),
                        .age = draft.between(0.3, 0.7),
                        .rain = sea > 0 ? 1.0 : 0.0,
                        .sea = sea > 0,
                        .erosion = sea > 0 ? std::nullopt : std::optional(2.0)};
    // A preset's layers are made for a small world, where the Earth's mountains are about 0.02.
    const double shrinking = WorldScale(1).height_radius / WorldScale(planet.radius).height_radius;
    for (Layer& layer : planet.layers) {
        if (!layer.mask)
            layer.strength = round_to_digits(
                layer.strength * shrinking * (layer.kind == LayerKind::craters ? 0.6 : 0.02), 3);
    }
}

void fit_to_geography(PlanetSettings& planet) {
    const double height_radius = WorldScale(planet.radius).height_radius;
    const double relief = planet.terrain.value_or(Terrain{}).relief;
    const auto in_radii = [&](double meters) { return round_to_digits(meters / height_radius, 2); };
    const bool is_small = height_radius > planet.radius;
    // Fewer and larger valleys, which a game's mesh can show.
    if (is_small) planet.geography->resolution = planet.geography->rain > 0 ? 96 : 56;
    if (planet.clouds) planet.clouds->height = in_radii(9000 * std::max(relief, 1.0));
}

}  // namespace nebula
