#include "presets/life.h"

#include <algorithm>

#include "planet/shape/survey.h"
#include "population/population.h"

namespace nebula {
namespace {

using enum GroupKind;
using enum PropModel;

ElementSettings element(const char* name, PropModel model, std::int64_t count, double size,
                        double footprint) {
    return {.name = name,
            .meshes = {{model}},
            .count = count,
            .size = size,
            .footprint = footprint,
            .min_scale = 0.6,
            .max_tilt = 5};
}

GroupSettings boulders(std::int64_t count, double size) {
    return {.name = "boulders",
            .max_slope = 45,
            .elements = {{.name = "rock",
                          .meshes = {{rock}},
                          .count = count,
                          .size = size,
                          .min_scale = 0.3,
                          .max_tilt = 25}}};
}

/// Where nothing grows, people live in a few close-set towers.
GroupSettings outposts(double scale) {
    return {.kind = city,
            .name = "outposts",
            .scale = scale,
            .max_height = 1,
            .max_slope = 18,
            .clumping = 0.93,
            .elements = {{.name = "tower",
                          .meshes = {{tower}},
                          .count = 70,
                          .size = 0.085,
                          .footprint = 0.028,
                          .turn_step = 90,
                          .swatches = SwatchSet::second},
                         {.name = "station",
                          .meshes = {{platform}},
                          .count = 50,
                          .size = 0.07,
                          .turn_step = 90}}};
}

SwatchSettings swatch(const char* name, SwatchSet set, const Color& from, const Color& to) {
    return {.name = name, .set = set, .gradient = {{{0, from}, {1, to}}}};
}

PopulationSettings toy_life() {
    return {
        .zone_bias = {0.08, 0.12, -0.2},
        .groups = {
            {.kind = city, .count = 260, .max_slope = 24, .clumping = 0.5},
            {.kind = mountains, .count = 50, .scale = 0.8, .min_height = 0.33, .max_height = 0.66},
            {.kind = forest,
             .count = 1300,
             .scale = 1.25,
             .min_height = 0.04,
             .max_height = 0.4,
             .max_slope = 38,
             .clumping = 0.5},
            {.kind = forest,
             .name = "strays",
             .count = 50,
             .scale = 1.25,
             .min_height = 0.04,
             .max_height = 0.4,
             .zone = 0},
            {.kind = ocean_stations, .count = 55},
            {.kind = satellites, .count = 6}}};
}

/// Counts that are for a whole planet become those for its share of the biome, or else of land.
void scale_to_habitats(PopulationSettings& life, const PlanetSettings& settings) {
    const Planet planet(settings);
    std::vector<float> heights(survey_directions().size());
    planet.shape().ground(survey_directions(), heights);
    const std::vector<Biome> biomes = planet.biomes(survey_directions(), heights);
    for (GroupSettings& group : life.groups) {
        if (group.kind == city)
            group.count = std::llround(static_cast<double>(*group.count) *
                                       (1 - planet.shape().sea_coverage()));
        if (!group.biome) continue;
        std::int64_t& count = group.elements[0].count;
        count = count * std::ranges::count(biomes, group.biome) / std::ssize(biomes) / 10 * 10;
    }
    std::erase_if(life.groups, [](const GroupSettings& group) {
        return group.biome && group.elements[0].count < 400;
    });
}

PopulationSettings earthly_life(Draft& d, bool alien) {
    const auto woods = [](const char* name, Biome biome, ElementSettings trees) {
        return GroupSettings{
            .kind = forest,
            .name = name,
            .margin = 0.001,
            .biome = biome,
            .clumping = biome == Biome::grassland || biome == Biome::desert ? 0 : 0.55,
            .elements = {std::move(trees)}};
    };
    ElementSettings pines = element("pine", pine, 200000, 0.0052, 0.0009);
    pines.swatches = SwatchSet::second;
    PopulationSettings life{
        .zone_frequency = 3,
        .groups = {
            {.kind = city, .count = 5000, .scale = 0.11, .max_height = 0.12, .clumping = 0.88},
            woods("forest", Biome::forest,
                  element("tree", alien ? mushroom : broadleaf, 180000, 0.0045, 0.0012)),
            woods("jungle", Biome::rainforest, element("tree", broadleaf, 180000, 0.0055, 0.0014)),
            woods("taiga", Biome::taiga, pines),
            woods("meadows", Biome::grassland,
                  element("tree", alien ? mushroom : broadleaf, 25000, 0.004, 0.0015)),
            woods("desert", Biome::desert, element("cactus", cactus, 20000, 0.003, 0.0015)),
            {.kind = ocean_stations, .count = 160, .scale = 0.14},
            {.kind = satellites, .count = 14, .scale = 0.4}}};
    scale_to_habitats(life, d.planet);
    if (alien) {
        const ClimateSettings& climate = *d.planet.color.climate;
        life.swatches = {
            swatch("leaves", SwatchSet::first, climate.forest, climate.grassland),
            swatch("leaves", SwatchSet::second, climate.taiga, climate.forest),
            swatch("roof", SwatchSet::first, climate.grassland, d.planet.color.sea[0].color)};
    } else {
        life.swatches = {swatch("leaves", SwatchSet::first, d.color(0x26591f), d.color(0x5f8a2e))};
    }
    return life;
}

PopulationSettings barren_life(const Draft& d, std::string_view preset) {
    PopulationSettings life{.groups = {outposts(0.5),
                                       boulders(2500, 0.014),
                                       {.kind = satellites, .count = 6, .scale = 0.5}}};
    if (preset == "desert") {
        life.groups[0] = {
            .kind = city, .count = 500, .scale = 0.35, .max_height = 0.6, .clumping = 0.9};
        life.groups.push_back({.kind = forest,
                               .name = "cacti",
                               .max_height = 0.7,
                               .elements = {element("cactus", cactus, 4000, 0.009, 0.004)}});
    }
    const Gradient& ground = d.planet.color.gradient;
    life.swatches = {
        swatch("rock", SwatchSet::first, ground[ground.size() / 2].color, ground.back().color)};
    return life;
}

/// A seed may give little of a zone or a biome. Counts come down to what there is room for, so that
/// a new planet brings no warnings.
void fit_counts(PlanetSettings& planet) {
    std::vector<GroupSettings>& groups = planet.population->groups;
    const auto shape = std::make_shared<Shape>(planet);
    for (bool fits = false; !fits;) {
        const Population trial = populate(Planet(planet, shape));
        std::vector<double> room(groups.size(), 1);
        for (const PlacedElement& placed : trial.elements) {
            if (placed.is_short())
                room[placed.group] =
                    std::min(room[placed.group], 0.85 * static_cast<double>(placed.props.size()) /
                                                     static_cast<double>(placed.settings.count));
        }
        fits = std::ranges::all_of(room, [](double share) { return share == 1; });
        for (std::size_t i = 0; i < groups.size(); ++i) {
            double wanted = 0;
            for (const ElementSettings& each : trial.groups[i].elements)
                wanted += static_cast<double>(each.count);
            // By halves at most, since one element that is short says little of the others.
            if (room[i] < 1)
                groups[i].count = static_cast<std::int64_t>(
                    wanted *
                    (trial.groups[i].elements.size() > 1 ? std::max(room[i], 0.5) : room[i]));
        }
        std::erase_if(groups, [](const GroupSettings& group) { return group.count == 0; });
    }
}

/// Its plants and stones are scattered already. Houses of a true size are found only on a small
/// world; on a large one there are the towns' lights.
void settle_at_true_scale(PlanetSettings& planet) {
    planet.ground->towns = planet.color.climate ? 0.6 : 0.15;
    const double scale = std::clamp(round_to_digits(250 / planet.radius, 2), 1e-4, 0.35);
    planet.population = {.groups = {{.kind = satellites, .count = 14, .scale = scale}}};
    if (planet.radius > 20000) return;
    planet.population->groups.push_back(
        planet.color.climate
            ? GroupSettings{.kind = city, .count = 3000, .scale = scale, .clumping = 0.9}
            : outposts(scale));
    fit_counts(planet);
}

}  // namespace

void add_life(Draft& draft, std::string_view preset) {
    PlanetSettings& planet = draft.planet;
    if (!planet.has_terrain()) {
        planet.population = {.groups = {{.kind = satellites, .count = 12, .scale = 0.5}}};
        return;
    }
    if (planet.ground) return settle_at_true_scale(planet);
    planet.population = preset == "toy"        ? toy_life()
                        : planet.color.climate ? earthly_life(draft, preset == "alien")
                                               : barren_life(draft, preset);
    if (planet.geography) {
        // They must fit between the rivers.
        const double scale =
            0.7 * WorldScale(1).height_radius / WorldScale(planet.radius).height_radius;
        for (GroupSettings& group : planet.population->groups)
            group.scale = round_to_digits(group.scale * scale, 2);
    } else if (planet.clouds)
        planet.clouds->height = std::max(planet.clouds->height, 0.022);  // Over the treetops.
    fit_counts(planet);
}

}  // namespace nebula
