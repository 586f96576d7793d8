#include "planet/palette.h"

#include <fmt/core.h>

#include "core/field_builder.h"
#include "core/text.h"

namespace nebula {
namespace {

const Table& water_table() {
    using W = WaterSettings;
    static const Table table = make_table<W>(
        "The sea in pictures. Its depths are shares of the greatest, so they suit any sea level.",
        {
            field("clarity", &W::clarity, "The depth at which the floor has mostly faded.")
                .range(0, 10)
                .slider(0, 0.5),
            field("foam", &W::foam, "How far out from the shore foam reaches.")
                .range(0, 10)
                .slider(0, 2),
            field("foam_color", &W::foam_color, "In full light."),
            field("waves", &W::waves, "How steep they are; 0 is calm.").range(0, 4).slider(0, 1.5),
            field("wave_size", &W::wave_size, "Of the longest, as a fraction of the radius.")
                .range(1e-5, 1)
                .slider(0.0005, 0.1),
            field("wave_speed", &W::wave_speed, "1 is a wavelength in about four units of time.")
                .range(0, 1000)
                .slider(0, 4),
        });
    return table;
}

const Table& climate_table() {
    using C = ClimateSettings;
    static const Table table = spelled_out(make_table<C>(
        "Colors land by temperature and moisture, in place of the gradient, and freezes cold seas.",
        {
            field("equator_temperature", &C::equator_temperature,
                  "At sea level, in degrees Celsius.")
                .range(-273, 500)
                .slider(-30, 60),
            field("pole_temperature", &C::pole_temperature, "Ice begins at about -8.")
                .range(-273, 500)
                .slider(-80, 30),
            field("peak_cooling", &C::peak_cooling, "How much colder the highest ground is.")
                .range(0, 500)
                .slider(0, 80),
            field("moisture", &C::moisture, "From all desert (0) to all forest (1).").range(0, 1),
            field("belts", &C::belts,
                  "How much drier it is near latitude 30, and wetter at 0 and 60.")
                .range(0, 1),
            field("raggedness", &C::raggedness, "Of the borders between biomes.").range(0, 1),
            field("rock_slope", &C::rock_slope, "Steeper ground is bare rock.")
                .range(0, 90)
                .unit(Dimension::angle),
            field("beach_height", &C::beach_height, "As a share of the way from shore to summit.")
                .range(0, 1)
                .slider(0, 0.1),
            field("ice", &C::ice, "Ice caps, snow and frozen sea."),
            field("tundra", &C::tundra, "Cold land."),
            field("taiga", &C::taiga, "Cool, wet land."),
            field("forest", &C::forest, "Mild, wet land."),
            field("rainforest", &C::rainforest, "Hot, wet land."),
            field("grassland", &C::grassland, "Land between wet and dry."),
            field("desert", &C::desert, "Dry land."),
            field("rock", &C::rock, "Steep ground."),
            field("beach", &C::beach, "Low, gentle ground by the sea."),
        }));
    return table;
}

const Table& biome_table() {
    using B = LatitudeBiome;
    static const Table table = spelled_out(make_table<B>(
        "A band of latitude with a height gradient of its own. List them from south to north.",
        {
            field("start", &B::start, "Along the axis, from the south pole (0) to the north (1).")
                .slider(0, 1),
            field("gradient", &B::gradient, "By default the planet's."),
            field("blend", &B::blend, "As in [color].", {"smooth", "stepped"}).rare(),
            field("tint", &B::tint, "Mixed into land and sea."),
            field("tint_strength", &B::tint_strength, "How much of the tint.").range(0, 1),
        }));
    return table;
}

const Table& material_table() {
    using M = MaterialSettings;
    static const Table table = make_table<M>(
        "Detail textures for land within a band of height and slope. Later ones cover earlier "
        "ones.",
        {
            field("texture", &M::texture, "A built-in set of all four maps.",
                  {"none", "rock", "sand", "grass", "snow", "regolith", "ice"}),
            field("color_map", &M::color_map, "Your own tiling image, in sRGB.").path(),
            field("normal_map", &M::normal_map, "Your own, green up.").path(),
            field("roughness_map", &M::roughness_map, "Your own, in gray.").path(),
            field("occlusion_map", &M::occlusion_map, "Your own, in gray.").path(),
            field("color", &M::color, "Replaces the ground's color under the texture."),
            field("own_color", &M::own_color,
                  "0 only shades the ground's color; 1, the default with a color_map, covers it.")
                .range(0, 1),
            field("size", &M::size, "Of one tile, as a fraction of the radius.")
                .range(1e-6, 100)
                .slider(0.01, 1),
            field("bumpiness", &M::bumpiness, "Scales the normal map.").range(0, 10).slider(0, 2),
            field("opacity", &M::opacity, "How fully it covers what is under it.").range(0, 1),
            field("min_height", &M::min_height,
                  "From the shore (or lowest ground) at 0 to the summit at 1.")
                .range(0, 1),
            field("max_height", &M::max_height, "As min_height.").range(0, 1),
            field("height_blend", &M::height_blend, "The width of the fade at those heights.")
                .range(0, 1),
            field("min_slope", &M::min_slope, "From level ground.")
                .range(0, 90)
                .unit(Dimension::angle),
            field("max_slope", &M::max_slope, "As min_slope.").range(0, 90).unit(Dimension::angle),
            field("slope_blend", &M::slope_blend, "The width of the fade at those slopes.")
                .range(0, 90)
                .unit(Dimension::angle),
        });
    return table;
}

const Table& gas_table() {
    using G = GasSettings;
    static const Table table = spelled_out(make_table<G>(
        "A gas giant: bands in the gradient's colors, stirred by curl noise.",
        {
            field("bands", &G::bands, "About how many, from pole to pole.")
                .range(1, 200)
                .slider(2, 40),
            field("turbulence", &G::turbulence, "How far eddies carry them.").range(0, 2),
            field("swirl_size", &G::swirl_size,
                  "Of the largest eddies, as a fraction of the radius.")
                .range(0.01, 1),
            field("storms", &G::storms, "How many oval storms.").range(0, 100).slider(0, 30),
            field("storm_size", &G::storm_size, "The largest one's radius.").range(0.01, 0.5),
            field("storm_color", &G::storm_color, "Of the largest; the others are pale."),
        }));
    return table;
}

const Table& star_table() {
    using S = StarSettings;
    static const Table table = spelled_out(make_table<S>(
        "A star: it glows with the color of its temperature.",
        {
            field("temperature", &S::temperature, "In kelvins.")
                .range(1000, 100000)
                .slider(2500, 30000),
            field("saturation", &S::saturation, "1 is the true, pale color; more deepens it.")
                .range(0, 10),
            field("granulation", &S::granulation, "The contrast of its convection cells.")
                .range(0, 1),
            field("granule_size", &S::granule_size, "As a fraction of the radius.")
                .range(0.001, 1)
                .slider(0.01, 0.2),
            field("spots", &S::spots, "How spotted it is.").range(0, 1),
        }));
    return table;
}

const Table& lava_table() {
    using L = LavaSettings;
    static const Table table = spelled_out(make_table<L>(
        "Makes the sea glowing lava, and cracks low land.",
        {
            field("gradient", &L::gradient, "From cold crust to the hottest."),
            field("crust", &L::crust, "How much of the sea has set into dark plates.").range(0, 1),
            field("plate_size", &L::plate_size, "As a fraction of the radius.")
                .range(0.001, 1)
                .slider(0.02, 0.3),
            field("veins", &L::veins, "How high up the land glowing cracks reach.").range(0, 1),
        }));
    return table;
}

}  // namespace

const Table& palette_table() {
    using P = Palette;
    const auto has_ground = [](const P& palette) { return !palette.gas && !palette.star; };
    const char* grounded = "it is no gas giant or star";
    static const Table table = spelled_out(make_table<P>(
        "How the surface looks.",
        {
            field("gradient", &P::gradient,
                  "Land, from the shore (or with no sea, the lowest ground) to the highest.")
                .when("there is no climate or star",
                      [](const P& palette) { return !palette.climate && !palette.star; }),
            field("blend", &P::blend, "Stepped holds each color up to the next stop.",
                  {"smooth", "stepped"})
                .rare(),
            field("roughness", &P::roughness, "Of land, from glossy (0) to matte (1).")
                .range(0, 1)
                .when(grounded, has_ground),
            field("mottling", &P::mottling, "How far noise shifts a place along the gradient.")
                .range(0, 1)
                .rare(),
            field("sea", &P::sea, "Water, from the shore to the greatest depth.").rare(),
            field("sea_blend", &P::sea_blend, "As blend, for the sea.", {"smooth", "stepped"})
                .rare(),
            field("sea_roughness", &P::sea_roughness, "As roughness, for the sea.")
                .range(0, 1)
                .rare(),
            field("ejecta", &P::ejecta, "What young craters threw out.").rare(),
            field("ejecta_strength", &P::ejecta_strength, "How fully that covers the ground.")
                .range(0, 1)
                .rare(),
            field("biome_blend", &P::biome_blend,
                  "The width of the borders between biomes of latitude.")
                .range(0, 100)
                .slider(0, 1)
                .when("there are such biomes",
                      [](const P& palette) { return !palette.biomes.empty(); }),
            field("triplanar_sharpness", &P::triplanar_sharpness,
                  "Higher narrows the blends between a texture's three projections.")
                .range(1, 64)
                .slider(1, 16)
                .rare(),
        },
        {section("water", &P::water, water_table()),
         section("climate", &P::climate, climate_table()),
         section("biome", &P::biomes, biome_table(), 64),
         section("biome_noise", &P::biome_noise, layer_table()),
         section("material", &P::materials, material_table(), 32),
         section("gas", &P::gas, gas_table()), section("star", &P::star, star_table()),
         section("lava", &P::lava, lava_table())}));
    return table;
}

void check_palette(const Palette& palette, std::vector<Conflict>& conflicts) {
    std::vector<std::string> styles;
    for (const auto& [name, given] : {std::pair{"climate", palette.climate.has_value()},
                                      {"biome", !palette.biomes.empty()},
                                      {"gas", palette.gas.has_value()},
                                      {"star", palette.star.has_value()}}) {
        if (given) styles.emplace_back(name);
    }
    if (styles.size() > 1) {
        conflicts.push_back(
            {{"color", styles.back()},
             fmt::format("{} each color the whole surface; keep one", list_of(styles, "and"))});
    }
    if (palette.biome_noise) {
        check_layers(
            {*palette.biome_noise},
            [](std::size_t /*index*/) { return KeyPath{"color", "biome_noise"}; }, conflicts);
    }
    for (std::size_t i = 0; i < palette.materials.size(); ++i) {
        const MaterialSettings& material = palette.materials[i];
        const auto in_order = [&](double low, double high, const std::string& what) {
            if (!(low > high)) return;
            conflicts.push_back(
                {{"color", "material", std::to_string(i), "min_" + what},
                 fmt::format("min_{0} is above max_{0}, so this material is nowhere; swap them",
                             what)});
        };
        in_order(material.min_height, material.max_height, "height");
        in_order(material.min_slope, material.max_slope, "slope");
    }
}

}  // namespace nebula
