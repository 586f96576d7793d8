#include "planet/settings/shape_settings.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/fields/field_builder.h"
#include "core/text.h"

namespace nebula {
namespace {

bool has_octaves(const Layer& layer) {
    return layer.kind != LayerKind::craters && layer.kind != LayerKind::image;
}

constexpr const char* curve_help =
    "Reshapes the heights. Each point is [old height, new height], from the lowest (0) to the "
    "highest (1).";
constexpr const char* terraces_help =
    "Cuts the slopes into this many steps between the lowest height and the highest. 0 is none.";
constexpr const char* steepness_help =
    "How steep the rise between terraces is, from gentle steps (0) to cliffs (1).";

}  // namespace

const Table& layer_table() {
    using enum LayerKind;
    const char* noisy = "kind is fractal, ridged or cellular";
    const char* cratered = "kind is craters";
    const auto is_craters = [](const Layer& layer) { return layer.kind == craters; };
    const auto is_warped = [](const Layer& layer) { return layer.warp != 0; };
    static const Table table = spelled_out(make_table<Layer>(
        "Each layer raises or lowers the ground, which lies at radius * (1 + the sum of the "
        "layers).",
        {
            field("name", &Layer::name,
                  "The layer's name, by which later layers can use it as a mask."),
            field("kind", &Layer::kind,
                  "What the layer makes: rolling hills, sharp ridges, (Voronoi) cells, craters, or "
                  "your own height map.",
                  {"fractal", "ridged", "cellular", "craters", "image"}),
            field("enabled", &Layer::enabled,
                  "Whether the layer shapes the ground. One that is off adds no height, but can "
                  "still be used as a mask.")
                .rare(),
            field("noise", &Layer::noise,
                  "The type of random pattern. Classic matches the Unity tutorials, and is meant "
                  "for imported planets.",
                  {"simplex", "classic"})
                .rare()
                .when("kind is fractal or ridged",
                      [](const Layer& layer) { return layer.kind <= ridged; }),
            field("pattern", &Layer::pattern,
                  "How the cells look: pits (distance), blocks with cracks between them (edges) or "
                  "flat plates (cells).",
                  {"distance", "edges", "cells"})
                .when("kind is cellular",
                      [](const Layer& layer) { return layer.kind == cellular; }),
            field("image", &Layer::image,
                  "A height map of the whole planet (equirectangular). Black is 0 and white 1; "
                  "floats and signed numbers are used as is.")
                .path()
                .when("kind is image", [](const Layer& layer) { return layer.kind == image; }),
            field("seed", &Layer::seed,
                  "Picks the layer's random pattern, together with the planet's seed.")
                .range(0),
            field("strength", &Layer::strength,
                  "How tall the layer is, as a fraction of the radius.")
                .in_radii()
                .slider(0, 10),
            field("octaves", &Layer::octaves,
                  "How many levels of detail (octaves) are added up. More gives finer detail.")
                .range(0, 32)
                .slider(0, 12)
                .when(noisy, has_octaves),
            field("frequency", &Layer::frequency,
                  "A higher value gives smaller features, and more of them. It is the frequency of "
                  "the first octave.")
                .slider(0, 10)
                .when(noisy, has_octaves),
            field("lacunarity", &Layer::lacunarity,
                  "How much finer each octave of detail is than the one before. 2 makes its "
                  "features half as wide.")
                .slider(-2.5, 10)
                .when(noisy, has_octaves),
            field("persistence", &Layer::persistence,
                  "How tall each octave of detail is, compared with the one before. A higher value "
                  "gives rougher ground.")
                .slider(0, 5)
                .when(noisy, has_octaves),
            field("offset", &Layer::offset,
                  "Slides the noise along x, y and z, which moves the layer's features.")
                .range(-1e9, 1e9)
                .slider(-10, 10)
                .rare()
                .when(noisy, has_octaves),
            field("ground_level", &Layer::ground_level,
                  "Lowers the layer. It is subtracted from the noise before that is multiplied by "
                  "strength.")
                .slider(0, 5),
            field("clamp", &Layer::clamp,
                  "Turns whatever lies below ground_level into a flat plain.")
                .rare(),
            field("ridge_weight", &Layer::ridge_weight,
                  "A higher value lets fine detail spread from the crests down the slopes.")
                .range(-1e6, 1e6)
                .slider(0, 4)
                .when("kind is ridged", [](const Layer& layer) { return layer.kind == ridged; }),
            field("count", &Layer::count,
                  "How many craters there are. Raising it adds smaller ones and keeps the large "
                  "ones.")
                .range(0, 1000000)
                .slider(0, 20000)
                .when(cratered, is_craters),
            field("size", &Layer::size,
                  "The largest crater's radius, as a fraction of the planet's. Its depth is about "
                  "`strength`.")
                .in_radii()
                .range(0.001, 0.8)
                .when(cratered, is_craters),
            field("size_exponent", &Layer::size_exponent,
                  "A higher value keeps the small craters closer in size to the large. The number "
                  "larger than r goes as 1 / r^this.")
                .range(1, 3)
                .when(cratered, is_craters),
            field("rim", &Layer::rim,
                  "The height of a crater's rim, as a share of the crater's depth.")
                .range(0, 2)
                .when(cratered, is_craters),
            field("floor", &Layer::floor, "How much of a large crater's radius is flat floor.")
                .range(0, 0.9)
                .when(cratered, is_craters),
            field("peak", &Layer::peak,
                  "The height of the peak in the middle of a large crater, as a share of the "
                  "crater's depth.")
                .range(0, 2)
                .when(cratered, is_craters),
            field("warp", &Layer::warp,
                  "Bends the layer's features sideways into swirls, by about this many radians.")
                .range(0, 10)
                .slider(0, 0.5)
                .rare(),
            field("warp_frequency", &Layer::warp_frequency,
                  "A higher value makes the warp's swirls smaller and tighter.")
                .range(0, 1e5)
                .slider(0, 20)
                .when("warp is not 0", is_warped),
            field("warp_octaves", &Layer::warp_octaves,
                  "How many levels of detail the warp has. More makes its swirls more ragged.")
                .range(1, 12)
                .when("warp is not 0", is_warped),
            field("curve", &Layer::curve, curve_help),
            field("terraces", &Layer::terraces, terraces_help).range(0, 1000).slider(0, 20).rare(),
            field("terrace_steepness", &Layer::terrace_steepness, steepness_help)
                .range(0, 1)
                .when("there are terraces", [](const Layer& layer) { return layer.terraces > 0; }),
            field("mask", &Layer::mask,
                  "The name of an earlier layer, by which this one is multiplied; or of a feature, "
                  "to which it is kept."),
            field("mask_mode", &Layer::mask_mode,
                  "Where the mask is below 0, positive hides this layer and signed turns it upside "
                  "down.",
                  {"positive", "signed"})
                .rare()
                .when("there is a mask", [](const Layer& layer) { return layer.mask.has_value(); }),
            field("avoid", &Layer::avoid,
                  "The name of a feature, within which this layer adds nothing."),
        }));
    return table;
}

const Table& terrain_table() {
    static const Table table = spelled_out(make_table<Terrain>(
        "Reshapes the sum of all the layers. The settings are applied in this order.",
        {
            field("curve", &Terrain::curve, curve_help),
            field("terraces", &Terrain::terraces, terraces_help)
                .range(0, 1000)
                .slider(0, 20)
                .rare(),
            field("terrace_steepness", &Terrain::terrace_steepness, steepness_help)
                .range(0, 1)
                .when("there are terraces",
                      [](const Terrain& terrain) { return terrain.terraces > 0; }),
            field("relief", &Terrain::relief,
                  "Makes the whole terrain taller or flatter, by multiplying every height.")
                .range(0, 1000)
                .slider(0, 5)
                .when("there is no fit", [](const Terrain& terrain) { return !terrain.lowest; }),
            field("lowest", &Terrain::lowest,
                  "Stretches the terrain so that its lowest ground is at this height. -0.1 is 0.9 "
                  "radii from the center.")
                .in_radii()
                .range(-0.99, 1e5)
                .slider(-0.5, 0),
            field("highest", &Terrain::highest,
                  "Stretches the terrain so that its highest ground is at this height. 0.1 is 1.1 "
                  "radii from the center.")
                .in_radii()
                .range(-0.99, 1e5)
                .slider(0, 0.5),
        }));
    return table;
}

const Table& ocean_table() {
    static const Table table = make_table<Ocean>(
        "A sea. Give one of the first three keys; with none, coverage is 0.7.",
        {
            field("coverage", &Ocean::coverage, "The share of the surface under water.")
                .range(0, 1)
                .one_of("sea level"),
            field("level", &Ocean::level,
                  "The sea level, on a scale from the lowest ground (0) to the highest (1).")
                .range(0, 1)
                .one_of("sea level"),
            field("height", &Ocean::height,
                  "The height of the sea above the planet's radius, as a fraction of that radius.")
                .in_radii()
                .range(-1, 1e6)
                .slider(-0.2, 0.2)
                .one_of("sea level"),
            field("shelf", &Ocean::shelf,
                  "The share of the sea that is a shallow shelf, before a steep drop.")
                .range(0, 0.6),
            field("shelf_depth", &Ocean::shelf_depth,
                  "How deep the water is at the shelf's outer edge, as a share of the greatest "
                  "depth.")
                .positive(0.5),
        });
    return table;
}

void check_layers(const std::vector<Layer>& layers,
                  const std::function<KeyPath(std::size_t)>& path_of,
                  std::vector<Conflict>& conflicts, const Names& features) {
    std::vector<std::string> earlier;
    std::int64_t craters = 0;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const Layer& layer = layers[i];
        const auto complain = [&](const char* key, std::string message) {
            conflicts.push_back({path_of(i), std::move(message)});
            conflicts.back().path.emplace_back(key);
        };
        if (layer.avoid && std::ranges::count(features, *layer.avoid) == 0)
            complain("avoid", fmt::format("avoid {} is not a feature; {}", quote(*layer.avoid),
                                          suggest(*layer.avoid, features)));
        if (layer.mask && std::ranges::count(earlier, *layer.mask) == 0 &&
            std::ranges::count(features, *layer.mask) == 0) {
            Names known = earlier;
            known.insert(known.end(), features.begin(), features.end());
            const bool later = std::ranges::count(layers, layer.mask, &Layer::name) > 0;
            complain("mask", fmt::format("mask {} is not an earlier layer; {}", quote(*layer.mask),
                                         later ? "move that layer above this one"
                                               : suggest(*layer.mask, known)));
        }
        if (layer.name && std::ranges::count(earlier, *layer.name) > 0) {
            complain("name", fmt::format("another layer is named {}; give each its own name",
                                         quote(*layer.name)));
        }
        if (layer.name) earlier.push_back(*layer.name);
        if ((layer.kind == LayerKind::image) != layer.image.has_value()) {
            complain(layer.image ? "image" : "kind",
                     "an image layer needs both kind = \"image\" and image = \"a file\"");
        }
        if (layer.kind == LayerKind::craters) craters += layer.count;
        if (layer.kind == LayerKind::craters && craters > 1000000) {
            complain("count", "the layers have over a million craters together; lower a count");
        }
        // Noise is single precision, so every octave has to stay well inside its range.
        const auto largest = [&](double ratio) {
            return std::max(1.0, std::pow(std::abs(ratio), static_cast<double>(layer.octaves - 1)));
        };
        const auto limit = [&](double size, const char* what, const char* key) {
            if (size > 1e30)
                complain(key, fmt::format("this layer's {} passes 1e30; lower {} or octaves", what,
                                          key));
        };
        limit(std::abs(layer.frequency) * largest(layer.lacunarity), "frequency",
              std::abs(layer.frequency) > 1e15 ? "frequency" : "lacunarity");
        limit(largest(layer.persistence), "amplitude", "persistence");
    }
}

}  // namespace nebula
