#include "planet/settings/planet_settings.h"

#include <set>

#include "core/fields/field_builder.h"

namespace nebula {
namespace {

const Table& cloud_table() {
    using C = CloudSettings;
    static const Table table = spelled_out(make_table<C>(
        "A layer of clouds.",
        {
            field("seed", &C::seed,
                  "Picks the pattern of the clouds, together with the planet's seed.")
                .range(0)
                .rare(),
            field("coverage", &C::coverage, "The share of the sky that is more cloudy than clear.")
                .range(0, 1),
            field(
                "height", &C::height,
                "How high the clouds are above the planet's radius, as a fraction of that radius.")
                .in_radii()
                .range(0, 10)
                .slider(0, 0.2),
            field("thickness", &C::thickness,
                  "How far the clouds reach above that height. Above 0, and on a planet with a "
                  "[ground], they can be flown through.")
                .in_radii()
                .range(0, 1)
                .slider(0, 0.01)
                .rare(),
            field("frequency", &C::frequency, "A higher value gives smaller weather systems.")
                .range(0.1, 100)
                .slider(0.5, 8),
            field("swirl", &C::swirl, "How strongly eddies and cyclones twist the clouds.")
                .range(0, 2),
            field("streaks", &C::streaks, "How far winds stretch the clouds east and west.")
                .range(0, 1),
            field("opacity", &C::opacity, "How fully the thickest clouds hide what is under them.")
                .range(0, 1),
            field("drift", &C::drift,
                  "How far east the clouds move over the ground in one of the planet's days.")
                .range(-1e6, 1e6)
                .slider(-180, 180)
                .unit(Dimension::angle),
            field("color", &C::color, "The color of the clouds in full light."),
        }));
    return table;
}

const Table& ring_table() {
    using R = RingSettings;
    static const Table table = spelled_out(make_table<R>(
        "Rings over the equator.",
        {
            field("seed", &R::seed,
                  "Picks the rings' bands and gaps, together with the planet's seed.")
                .range(0)
                .rare(),
            field("inner_radius", &R::inner_radius,
                  "Where the rings begin, in planet radii from the planet's center.")
                .in_radii()
                .range(1, 1000)
                .slider(1, 3),
            field("outer_radius", &R::outer_radius,
                  "Where the rings end, in planet radii from the planet's center.")
                .in_radii()
                .range(1, 1000)
                .slider(1, 5),
            field("gradient", &R::gradient,
                  "The colors of the rings, from the thinnest bands to the densest."),
            field("opacity", &R::opacity, "How fully the densest bands hide what is behind them.")
                .range(0, 1),
            field("banding", &R::banding,
                  "How strongly the rings' fine bands stand out from each other.")
                .range(0, 1),
            field("gaps", &R::gaps, "How many empty gaps divide the rings.")
                .range(0, 100)
                .slider(0, 12),
        }));
    return table;
}

/// A planet to stand on is written with its lengths in meters and kilometers.
Table with_true_lengths(Table file) {
    file.radius_for_units = [](const void* settings) {
        const auto& planet = *static_cast<const PlanetSettings*>(settings);
        return planet.ground ? planet.radius : 0;
    };
    return file;
}

}  // namespace

const Table& planet_file_table() {
    using Settings = PlanetSettings;
    static const Table header = spelled_out(make_table<Settings>(
        "The planet as a whole.",
        {
            field("name", &Settings::name,
                  "The planet's name, which is also the name of its exported model."),
            field("radius", &Settings::radius,
                  "The planet's radius, in meters. Other lengths are fractions of it, unless they "
                  "have a unit or say meters.")
                .positive(1e30)
                .slider(1, 1000)
                .unit(Dimension::length),
            field("seed", &Settings::seed, "Another seed gives another planet of the same kind.")
                .range(0),
            field("resolution", &Settings::resolution,
                  "Fixes the mesh's detail at this many vertices along each edge of its six cube "
                  "faces. Few look low-poly.")
                .range(min_resolution, max_resolution)
                .slider(min_resolution, 512),
            field("shape", &Settings::shape,
                  "Another planet file to take the shape from: its geography, layers, terrain, "
                  "ground, ocean, features and brush strokes, with that file's seed.")
                .path(),
            field("palette", &Settings::palette,
                  "Another planet file to take the colors from: its whole [color] table.")
                .path(),
        }));
    static const Table file = with_true_lengths(spelled_out(make_table<Settings>(
        "A planet file.",
        {field("format", &Settings::format, "The version of the file format.")
             .range(1, current_format)},
        {section("planet", header), section("geography", &Settings::geography, geography_table()),
         section("layer", &Settings::layers, layer_table(), 1000),
         section("terrain", &Settings::terrain, terrain_table()),
         section("ground", &Settings::ground, ground_table()),
         section("ocean", &Settings::ocean, ocean_table()),
         section("climate", &Settings::climate, climate_keys_table()),
         section("color", &Settings::color, palette_table()),
         section("atmosphere", &Settings::atmosphere, atmosphere_table()),
         section("clouds", &Settings::clouds, cloud_table()),
         section("rings", &Settings::rings, ring_table()),
         section("population", &Settings::population, population_table()),
         section("scatter", &Settings::scatters, scatter_table(), max_scatters),
         section("atlas", &Settings::atlas, atlas_settings_table()),
         section("feature", &Settings::features, feature_table(), 10000),
         section("landmark", &Settings::landmarks, landmark_table(), 10000),
         section("brush", &Settings::brush, brush_table())})));
    return file;
}

bool same_section(const PlanetSettings& a, const PlanetSettings& b, std::string_view key) {
    return same_settings(*planet_file_table().section(key), &a, &b);
}

std::vector<Conflict> find_conflicts(const PlanetSettings& settings) {
    std::vector<Conflict> conflicts;
    Names feature_names;
    for (const FeatureSettings& feature : settings.features) {
        if (feature.name) feature_names.push_back(*feature.name);
    }
    check_layers(
        settings.layers, [](std::size_t i) { return KeyPath{"layer", std::to_string(i)}; },
        conflicts, feature_names);
    check_features(settings, conflicts);
    check_palette(settings.color, conflicts);
    if (settings.geography) check_geography(*settings.geography, conflicts);
    if (const auto& terrain = settings.terrain) {
        if (terrain->lowest.has_value() != terrain->highest.has_value() ||
            terrain->lowest > terrain->highest) {
            conflicts.push_back(
                {{"terrain", terrain->lowest ? "lowest" : "highest"},
                 "a fit needs both lowest and highest, in that order; give both or neither"});
        }
    }
    if (settings.rings && settings.rings->inner_radius >= settings.rings->outer_radius) {
        conflicts.push_back(
            {{"rings", "inner_radius"},
             "the rings have no width; choose an inner_radius below the outer_radius"});
    }
    if (!settings.scatters.empty() && !settings.ground && !settings.shape)
        conflicts.push_back(
            {{"scatter", "0", "model"},
             "[[scatter]] needs a ground to stand on; add an empty [ground] table"});
    std::set<std::string> scatter_names;
    for (std::size_t i = 0; i < settings.scatters.size(); ++i) {
        const ScatterSettings& scatter = settings.scatters[i];
        if (scatter_names.insert(scatter.name.value_or(name_of(scatter.model))).second) continue;
        conflicts.push_back({{"scatter", std::to_string(i), scatter.name ? "name" : "model"},
                             "an earlier [[scatter]] goes by the same name, so both would stand in "
                             "the same places; give this one a name of its own"});
    }
    if (settings.ground && !(settings.radius >= 1 && settings.radius <= greatest_ground_radius))
        conflicts.push_back({{"ground"},
                             "a [ground] needs a planet's radius from 1 m to a million km; change "
                             "the radius, or remove the table"});
    if (!settings.population) return conflicts;
    check_population(*settings.population, conflicts);
    for (std::size_t i = 0; i < settings.population->groups.size(); ++i) {
        const auto& biome = settings.population->groups[i].biome;
        if (!biome || biome == Biome::land || biome == Biome::sea || biome >= Biome::lava ||
            settings.color.climate || settings.climate || settings.palette)
            continue;
        conflicts.push_back(
            {{"population", "group", std::to_string(i), "biome"},
             "only a climate makes such biomes; add [color.climate], or name a zone"});
    }
    return conflicts;
}

}  // namespace nebula
