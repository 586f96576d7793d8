#include "planet/planet_settings.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/field_builder.h"
#include "core/text.h"

namespace nebula {
namespace {

const Table& layer_table() {
    const auto ridged = [](const Layer& layer) { return layer.kind == LayerKind::ridged; };
    const auto masked = [](const Layer& layer) { return layer.mask.has_value(); };
    static const Table table = spelled_out(make_table<Layer>(
        "One term of the height. The ground lies at radius * (1 + the sum of the layers).",
        {
            field("name", &Layer::name, "Lets later layers use this one as a mask."),
            field("kind", &Layer::kind, "Rolling hills (fractal) or sharp crests (ridged).",
                  {"fractal", "ridged"}),
            field("enabled", &Layer::enabled,
                  "A layer that is off adds no height but still masks."),
            field("seed", &Layer::seed, "Picks the noise, together with the planet's seed.")
                .range(0),
            field("strength", &Layer::strength, "Scales the layer, as a fraction of the radius.")
                .slider(0, 10),
            field("octaves", &Layer::octaves, "How many sizes of detail are added up.")
                .range(0, 32)
                .slider(0, 12),
            field("frequency", &Layer::frequency,
                  "Of the first octave; higher gives smaller features.")
                .slider(0, 10),
            field("lacunarity", &Layer::lacunarity, "Each octave's frequency over the one before.")
                .slider(-2.5, 10),
            field("persistence", &Layer::persistence,
                  "Each octave's amplitude over the one before.")
                .slider(0, 5),
            field("offset", &Layer::offset, "Slides the noise.").range(-1e5, 1e5).slider(-10, 10),
            field("ground_level", &Layer::ground_level, "Taken from the noise before it is scaled.")
                .slider(0, 5),
            field("clamp", &Layer::clamp,
                  "Cuts off what lies below ground_level, leaving a flat floor."),
            field("ridge_weight", &Layer::ridge_weight,
                  "Higher lets detail spread down from the crests.")
                .range(-1e6, 1e6)
                .slider(0, 4)
                .when("kind is ridged", ridged),
            field("mask", &Layer::mask, "Multiplies this layer by the value of that earlier one."),
            field("mask_mode", &Layer::mask_mode,
                  "Whether a negative mask counts as 0 or keeps its sign.", {"positive", "signed"})
                .when("there is a mask", masked),
        }));
    return table;
}

const Table& ocean_table() {
    static const Table table = make_table<Ocean>(
        "A sea. Give one of the three keys; with none, coverage is 0.7.",
        {
            field("coverage", &Ocean::coverage, "The share of the surface under water.")
                .range(0, 1)
                .one_of("sea level"),
            field("level", &Ocean::level,
                  "Sea level from the lowest ground (0) to the highest (1).")
                .range(0, 1)
                .one_of("sea level"),
            field("height", &Ocean::height, "Sea level above the radius, as a fraction of it.")
                .range(-1, 1e6)
                .slider(-0.2, 0.2)
                .one_of("sea level"),
        });
    return table;
}

const Table& palette_table() {
    static const Table table = spelled_out(make_table<Palette>(
        "How the surface looks.",
        {
            field("gradient", &Palette::gradient,
                  "Land, from the shore (or with no sea, the lowest ground) to the highest."),
            field("blend", &Palette::blend, "Stepped holds each color up to the next stop.",
                  {"smooth", "stepped"}),
            field("roughness", &Palette::roughness, "Of land, from glossy (0) to matte (1).")
                .range(0, 1),
            field("sea", &Palette::sea, "Water, from the shore to the greatest depth."),
            field("sea_blend", &Palette::sea_blend, "As blend, for the sea.",
                  {"smooth", "stepped"}),
            field("sea_roughness", &Palette::sea_roughness, "As roughness, for the sea.")
                .range(0, 1),
        }));
    return table;
}

void check_names(const std::vector<Layer>& layers, std::vector<Conflict>& conflicts) {
    std::vector<std::string> earlier;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const Layer& layer = layers[i];
        if (layer.mask && std::ranges::count(earlier, *layer.mask) == 0) {
            const bool later = std::ranges::count(layers, layer.mask, &Layer::name) > 0;
            conflicts.push_back(
                {{"layer", std::to_string(i), "mask"},
                 fmt::format(
                     "mask {} is not an earlier layer; {}", quote(*layer.mask),
                     later ? "move that layer above this one" : suggest(*layer.mask, earlier))});
        }
        if (!layer.name) continue;
        if (std::ranges::count(earlier, *layer.name) > 0) {
            conflicts.push_back({{"layer", std::to_string(i), "name"},
                                 fmt::format("another layer is named {}; give each its own name",
                                             quote(*layer.name))});
        }
        earlier.push_back(*layer.name);
    }
}

/// Noise is single precision, so every octave has to stay well inside its range.
void check_growth(const Layer& layer, std::size_t index, std::vector<Conflict>& conflicts) {
    const auto largest = [&](double ratio) {
        return std::max(1.0, std::pow(std::abs(ratio), static_cast<double>(layer.octaves - 1)));
    };
    const auto limit = [&](double size, const char* what, const char* key) {
        if (!(size > 1e30)) return;
        conflicts.push_back(
            {{"layer", std::to_string(index), key},
             fmt::format("this layer's {} passes 1e30; lower {} or octaves", what, key)});
    };
    limit(std::abs(layer.frequency) * largest(layer.lacunarity), "frequency",
          std::abs(layer.frequency) > 1e15 ? "frequency" : "lacunarity");
    limit(largest(layer.persistence), "amplitude", "persistence");
}

}  // namespace

const Table& planet_file_table() {
    using Settings = PlanetSettings;
    static const Table header = spelled_out(make_table<Settings>(
        "The planet as a whole.",
        {
            field("name", &Settings::name, "Names the model in exports."),
            field("radius", &Settings::radius, "In meters; every other length is a fraction of it.")
                .positive(1e30)
                .slider(1, 1000)
                .unit(Dimension::length),
            field("seed", &Settings::seed, "Another seed gives another planet of the same kind.")
                .range(0),
            field("resolution", &Settings::resolution,
                  "Fixes the mesh at this many vertices along a cube face's edge.")
                .range(min_resolution, max_resolution)
                .slider(min_resolution, 512),
        }));
    static const Table file = spelled_out(make_table<Settings>(
        "A planet file.",
        {field("format", &Settings::format, "The version of the file format.")
             .range(1, current_format)},
        {section("planet", header), section("layer", &Settings::layers, layer_table(), 1000),
         section("ocean", &Settings::ocean, ocean_table()),
         section("color", &Settings::color, palette_table())}));
    return file;
}

std::vector<Conflict> find_conflicts(const PlanetSettings& settings) {
    std::vector<Conflict> conflicts;
    check_names(settings.layers, conflicts);
    for (std::size_t i = 0; i < settings.layers.size(); ++i) {
        check_growth(settings.layers[i], i, conflicts);
    }
    return conflicts;
}

}  // namespace nebula
