#include "planet/settings/palette.h"

#include <fmt/core.h>

#include "core/fields/field_builder.h"
#include "core/text.h"

namespace nebula {
namespace {

const Table& water_table() {
    using W = WaterSettings;
    static const Table table = make_table<W>(
        "How the sea looks in pictures. Depths are shares of the greatest depth, so they suit any "
        "sea level.",
        {
            field("clarity", &W::clarity,
                  "How deep you can see: the depth at which the sea floor has mostly faded, as a "
                  "share of the greatest depth.")
                .range(0, 10)
                .slider(0, 0.5),
            field("foam", &W::foam, "How far out from the shore foam reaches.")
                .range(0, 10)
                .slider(0, 2),
            field("foam_color", &W::foam_color, "The color of the foam in full light."),
            field("waves", &W::waves, "How steep the waves are. 0 is a calm sea.")
                .range(0, 4)
                .slider(0, 1.5),
            field("wave_size", &W::wave_size,
                  "The length of the longest waves, as a fraction of the radius.")
                .in_radii()
                .range(1e-9, 1)
                .slider(0.0005, 0.1),
            field("wave_speed", &W::wave_speed,
                  "How fast the waves move. At 1, they travel one wavelength in about four units "
                  "of time.")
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
                  "The temperature at sea level on the equator, in degrees Celsius.")
                .range(-273, 500)
                .slider(-30, 60),
            field("pole_temperature", &C::pole_temperature,
                  "The temperature at sea level at the poles, in degrees Celsius. Ice begins at "
                  "about -8.")
                .range(-273, 500)
                .slider(-80, 30),
            field("peak_cooling", &C::peak_cooling,
                  "How much colder the highest ground is than sea level, in degrees Celsius.")
                .range(0, 500)
                .slider(0, 80),
            field("moisture", &C::moisture,
                  "How wet the land is, from all desert (0) to all forest (1).")
                .range(0, 1),
            field("belts", &C::belts,
                  "How much drier the land is near latitude 30, and how much wetter near latitudes "
                  "0 and 60.")
                .range(0, 1),
            field("raggedness", &C::raggedness,
                  "How ragged the borders between biomes, such as forest and desert, are.")
                .range(0, 1),
            field("rock_slope", &C::rock_slope,
                  "Ground that is steeper than this angle is bare rock.")
                .range(0, 90)
                .unit(Dimension::angle),
            field("beach_height", &C::beach_height,
                  "How high beaches reach, as a share of the height from the shore to the highest "
                  "ground.")
                .range(0, 1)
                .slider(0, 0.1),
            field("ice", &C::ice, "The color of ice caps, snow and frozen sea."),
            field("tundra", &C::tundra, "The color of cold land."),
            field("taiga", &C::taiga, "The color of cool, wet land."),
            field("forest", &C::forest, "The color of mild, wet land."),
            field("rainforest", &C::rainforest, "The color of hot, wet land."),
            field("grassland", &C::grassland, "The color of land that is neither wet nor dry."),
            field("desert", &C::desert, "The color of dry land."),
            field("rock", &C::rock, "The color of the bare rock on steep ground."),
            field("beach", &C::beach, "The color of low, gentle ground by the sea."),
        }));
    return table;
}

const Table& biome_table() {
    using B = LatitudeBiome;
    static const Table table = spelled_out(make_table<B>(
        "A band of latitude with a height gradient of its own. List them from south to north.",
        {
            field("start", &B::start,
                  "Where this band begins, measured along the axis from the south pole (0) to the "
                  "north pole (1).")
                .slider(0, 1),
            field("gradient", &B::gradient,
                  "The colors of this band's land, from low to high. By default it uses the "
                  "planet's gradient."),
            field("blend", &B::blend,
                  "Smooth fades between this band's colors. Stepped keeps each color until the "
                  "next stop.",
                  {"smooth", "stepped"})
                .rare(),
            field("tint", &B::tint, "A color that is mixed into this band's land and sea."),
            field("tint_strength", &B::tint_strength,
                  "How much of the tint is mixed in, from none (0) to only the tint (1).")
                .range(0, 1),
        }));
    return table;
}

const Table& material_table() {
    using M = MaterialSettings;
    static const Table table = make_table<M>(
        "Detail textures for land within a band of height and slope. Later ones cover earlier "
        "ones.",
        {
            field("texture", &M::texture,
                  "A built-in texture, which supplies all four maps: color, normal, roughness and "
                  "occlusion.",
                  texture_names()),
            field("color_map", &M::color_map,
                  "Your own tiling image for the material's color, in sRGB.")
                .path(),
            field("normal_map", &M::normal_map,
                  "Your own tiling normal map, which adds small bumps. Its green points up.")
                .path(),
            field("roughness_map", &M::roughness_map,
                  "Your own tiling gray image of how glossy (black) or matte (white) the material "
                  "is.")
                .path(),
            field("occlusion_map", &M::occlusion_map,
                  "Your own tiling gray image whose dark parts shade the material's cracks and "
                  "hollows.")
                .path(),
            field("color", &M::color, "Replaces the ground's color under the texture."),
            field("own_color", &M::own_color,
                  "At 0 the texture only shades the ground's color. At 1, the default with a "
                  "color_map, it covers that color.")
                .range(0, 1),
            field("size", &M::size,
                  "The width of one tile of the texture, as a fraction of the radius.")
                .in_radii()
                .range(1e-6, 100)
                .slider(0.01, 1),
            field("bumpiness", &M::bumpiness,
                  "How bumpy the material looks. It scales the normal map, and 0 is flat.")
                .range(0, 10)
                .slider(0, 2),
            field("opacity", &M::opacity, "How fully the material covers what is under it.")
                .range(0, 1),
            field("mask", &M::mask,
                  "The name of a feature or a layer. The material lies only within that feature, "
                  "or where that layer is above 0."),
            field("avoid", &M::avoid, "The name of a feature or a layer to keep away from."),
            field("min_height", &M::min_height,
                  "The lowest land that the material covers, from the shore or lowest ground (0) "
                  "to the summit (1).")
                .range(0, 1),
            field("max_height", &M::max_height,
                  "The highest land that the material covers, from the shore or lowest ground (0) "
                  "to the summit (1).")
                .range(0, 1),
            field("height_blend", &M::height_blend,
                  "The range of height over which the material fades out at min_height and "
                  "max_height.")
                .range(0, 1),
            field("min_slope", &M::min_slope,
                  "The gentlest slope that the material covers, as an angle from level ground.")
                .range(0, 90)
                .unit(Dimension::angle),
            field("max_slope", &M::max_slope,
                  "The steepest slope that the material covers, as an angle from level ground.")
                .range(0, 90)
                .unit(Dimension::angle),
            field(
                "slope_blend", &M::slope_blend,
                "The range of slope over which the material fades out at min_slope and max_slope.")
                .range(0, 90)
                .unit(Dimension::angle),
        });
    return table;
}

const Table& gas_table() {
    using G = GasSettings;
    static const Table table = spelled_out(make_table<G>(
        "A gas giant, with bands in the gradient's colors. Swirling (curl) noise stirs the bands.",
        {
            field("bands", &G::bands, "About how many bands there are from pole to pole.")
                .range(1, 200)
                .slider(2, 40),
            field("turbulence", &G::turbulence, "How far eddies stir the bands out of line.")
                .range(0, 2),
            field("swirl_size", &G::swirl_size,
                  "The size of the largest eddies, as a fraction of the radius.")
                .in_radii()
                .range(0.01, 1),
            field("storms", &G::storms, "How many oval storms there are.")
                .range(0, 100)
                .slider(0, 30),
            field("storm_size", &G::storm_size,
                  "The radius of the largest storm, as a fraction of the planet's radius.")
                .in_radii()
                .range(0.01, 0.5),
            field("storm_color", &G::storm_color,
                  "The color of the largest storm. The others are pale."),
        }));
    return table;
}

const Table& star_table() {
    using S = StarSettings;
    static const Table table = spelled_out(make_table<S>(
        "A star: it glows with the color of its temperature.",
        {
            field("temperature", &S::temperature,
                  "The surface temperature in kelvins, which sets the color. Cool stars are red "
                  "and hot ones blue.")
                .range(1000, 100000)
                .slider(2500, 30000),
            field("saturation", &S::saturation,
                  "How strong the star's color is. 1 is the true, pale color, and more deepens it.")
                .range(0, 10),
            field("granulation", &S::granulation,
                  "How grainy the surface looks: the contrast of its convection cells.")
                .range(0, 1),
            field("granule_size", &S::granule_size,
                  "The size of the grains on the star's surface, as a fraction of the radius.")
                .in_radii()
                .range(0.001, 1)
                .slider(0.01, 0.2),
            field("spots", &S::spots, "How much of the star is marked by dark spots.").range(0, 1),
        }));
    return table;
}

const Table& lava_table() {
    using L = LavaSettings;
    static const Table table = spelled_out(make_table<L>(
        "Makes the sea glowing lava, and cracks low land.",
        {
            field("gradient", &L::gradient,
                  "The colors of the lava, from cold crust to the hottest melt."),
            field("crust", &L::crust, "How much of the sea has set into dark plates.").range(0, 1),
            field("plate_size", &L::plate_size,
                  "The size of the plates of crust on the lava, as a fraction of the radius.")
                .in_radii()
                .range(0.001, 1)
                .slider(0.02, 0.3),
            field("veins", &L::veins, "How high up the land glowing cracks reach.").range(0, 1),
        }));
    return table;
}

}  // namespace

Names texture_names() {
    return {"none", "rock", "sand", "grass", "snow", "regolith", "ice"};
}

const Table& palette_table() {
    using P = Palette;
    const auto has_ground = [](const P& palette) { return !palette.gas && !palette.star; };
    const char* grounded = "it is no gas giant or star";
    static const Table table = spelled_out(make_table<P>(
        "How the surface looks.",
        {
            field("gradient", &P::gradient,
                  "The colors of the land, from the shore (or with no sea, the lowest ground) to "
                  "the highest ground.")
                .when("there is no climate or star",
                      [](const P& palette) { return !palette.climate && !palette.star; }),
            field("blend", &P::blend,
                  "Smooth fades between the gradient's colors. Stepped keeps each color until the "
                  "next stop, in sharp bands.",
                  {"smooth", "stepped"})
                .rare(),
            field("roughness", &P::roughness,
                  "How rough the land's finish is, from glossy (0) to matte (1).")
                .range(0, 1)
                .when(grounded, has_ground),
            field("mottling", &P::mottling,
                  "Makes the colors patchy. It is how far noise shifts each place along the "
                  "gradient.")
                .range(0, 1)
                .rare(),
            field("sea", &P::sea, "The colors of the water, from the shore to the greatest depth.")
                .rare(),
            field("sea_blend", &P::sea_blend,
                  "Smooth fades between the sea's colors. Stepped keeps each color until the next "
                  "stop, in sharp bands.",
                  {"smooth", "stepped"})
                .rare(),
            field("sea_roughness", &P::sea_roughness,
                  "How rough the sea's finish is, from glossy (0) to matte (1).")
                .range(0, 1)
                .rare(),
            field("ejecta", &P::ejecta, "The color of the debris that young craters threw out.")
                .rare(),
            field("ejecta_strength", &P::ejecta_strength,
                  "How fully the debris from young craters covers the ground.")
                .range(0, 1)
                .rare(),
            field("biome_blend", &P::biome_blend,
                  "How gradually each band of latitude (biome) fades into the next. 0 gives sharp "
                  "borders.")
                .range(0, 100)
                .slider(0, 1)
                .when("there are such biomes",
                      [](const P& palette) { return !palette.biomes.empty(); }),
            field("triplanar_sharpness", &P::triplanar_sharpness,
                  "Textures are projected along three axes. A higher value narrows the blends "
                  "where those projections meet.")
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
