#include "presets/true_scale.h"

#include "core/text.h"
#include "planet/shape/shape.h"

namespace nebula {
namespace {

/// From the lowest ground to the highest, in meters, as on the Moon, Mars, Europa, Io and Vesta.
double true_relief(std::string_view preset) {
    return preset == "moon"       ? 20000
           : preset == "desert"   ? 24000
           : preset == "ice"      ? 7000
           : preset == "asteroid" ? 45000
                                  : 15000;
}

GroundSettings ground_for(Draft& d, std::string_view preset) {
    const double crater_size = round_to_digits(std::min(d.planet.radius / 8, 60000.0), 2);
    if (preset == "moon" || preset == "asteroid")
        return {.size = 16000,
                .roughness = 3.6,
                .gullies = 0,
                .cliffs = 0,
                .craters = d.between(0.8, 0.95),
                .crater_size = crater_size};
    if (preset == "ice")
        return {.size = 3000,
                .roughness = 2,
                .gullies = 0.6,
                .cliffs = 0.8,
                .craters = 0.12,
                .crater_size = crater_size / 4};
    if (preset == "lava")
        return {.size = 3000, .roughness = 2.4, .gullies = 1.2, .cliffs = 0.8, .strata = 20};
    if (preset == "desert")
        return {.gullies = 1.1,
                .cliffs = d.between(0.85, 1),
                .strata = 50,
                .dunes = d.between(0.35, 0.55),
                .craters = 0.02,
                .crater_size = crater_size / 10};
    return {.cliffs = d.between(0.45, 0.65), .dunes = d.planet.climate ? 0.45 : 0};
}

std::vector<ScatterSettings> scatters_for(const PlanetSettings& planet, std::string_view preset) {
    using enum ScatterModel;
    if (!planet.color.climate) {
        const double rubble = preset == "asteroid" ? 3 : 1;
        return {{.model = boulder, .density = 260 * rubble},
                {.model = stone, .density = 12000 * rubble, .size = 0.22}};
    }
    std::vector<ScatterSettings> all;
    for (const ScatterModel model :
         {spruce, oak, birch, palm, acacia, cactus, shrub, fern, grass, flowers, boulder, stone})
        all.push_back({model});
    all.insert(all.begin() + 3, {.model = oak,
                                 .name = "jungle tree",
                                 .habitat = Habitat::hot_forest,
                                 .density = 170,
                                 .size = 27});
    return all;
}

}  // namespace

bool has_true_geography(std::string_view preset, double radius) {
    return WorldScale(radius).height_radius == radius &&
           (preset == "earth" || preset == "ocean" || preset == "alien" || preset == "desert");
}

void bring_to_true_scale(Draft& draft, std::string_view preset) {
    PlanetSettings& planet = draft.planet;
    const auto shrink = [&](double& radii, double meters) {
        radii = std::min(radii, round_to_digits(meters, 2) / planet.radius);
    };
    const double wished = draft.wishes.relief.value_or(1);
    double depth = 10000 * wished;
    double middle = 0;
    if (!planet.geography) {
        const Shape shape(planet);
        const double span = (shape.highest() - shape.lowest()) * planet.radius;
        const double share = span > 0 ? std::min(true_relief(preset) * wished / span, 1.0) : 1;
        planet.terrain->relief = round_to_digits(planet.terrain->relief * share, 3);
        depth = (shape.sea_level().value_or(0) - shape.lowest()) * share * planet.radius;
        middle = std::max(shape.sea_level().value_or(0) * share * planet.radius, 0.0);
    }
    // The preset's own layers end at hundreds of kilometers, and cliffs and gullies need slopes.
    if (!planet.geography && planet.radius > 50000 && preset != "moon" && preset != "asteroid") {
        draft.add({.name = "crags",
                   .kind = LayerKind::ridged,
                   .strength =
                       round_to_digits(1500 * wished / (planet.terrain->relief * planet.radius), 3),
                   .octaves = 4,
                   .frequency = round_to_digits(planet.radius / 40000, 2),
                   .clamp = true,
                   .ridge_weight = 1.6});
        draft.sink(0.55);
    }
    planet.ground = ground_for(draft, preset);
    planet.scatters = scatters_for(planet, preset);
    // The ground has detail of its own at every size.
    std::erase_if(planet.color.materials,
                  [](const MaterialSettings& one) { return one.texture != TextureKind::none; });
    if (auto& air = planet.atmosphere) {
        const double height = air->height;
        shrink(air->height, std::max(64000.0, 0.0011 * planet.radius));
        if (air->style == AirStyle::physical && air->height < 0.5 * height) {
            air->reddening = 1.2;
            air->haze = preset == "desert" ? 1.3 : 0.2;
            if (preset == "desert") air->density = round_to_digits(1.7 * air->density, 2);
        }
    }
    if (auto& clouds = planet.clouds) {
        shrink(clouds->height,
               middle + (planet.color.climate ? 3600 : 9000) * std::max(wished, 1.0));
        clouds->thickness = 1;
        shrink(clouds->thickness, std::min(planet.color.climate ? 2600.0 : 1200.0,
                                           0.7 * clouds->height * planet.radius));
    }
    WaterSettings& water = planet.color.water;
    shrink(water.wave_size, 12);
    if (depth > 0) {
        water.clarity = std::min(water.clarity, round_to_digits(14 / depth, 2));
        water.foam = std::min(water.foam, round_to_digits(30 / depth, 2));
    }
    if (auto& climate = planet.color.climate) climate->rock_slope = 33;
}

}  // namespace nebula
