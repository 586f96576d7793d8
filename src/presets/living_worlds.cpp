#include "core/text.h"
#include "presets/recipes.h"

namespace nebula {
namespace {

/// Continents with low plains, belts of mountains across them, and hills between.
void raise_continents(Draft& d, double sea, double frequency) {
    d.add({.name = "continents",
           .strength = 0.016,
           .octaves = 10,
           .frequency = frequency,
           .lacunarity = 2.05,
           .persistence = d.between(0.54, 0.59),
           .warp = d.between(0.02, 0.05),
           .warp_frequency = d.between(1.2, 2.2),
           .warp_octaves = 2});
    const double shore = d.sink(sea);
    const auto rounded = [](double x) { return round_to_digits(x, 3); };
    d.planet.layers.back().curve = {{0, 0},
                                    {shore, shore},
                                    {rounded(shore + 0.25 * (1 - shore)), rounded(shore + 0.035)},
                                    {1, rounded(shore + 0.09)}};
    d.add({.name = "ranges",
           .kind = LayerKind::ridged,
           .enabled = false,
           .strength = 4.5,
           .octaves = 2,
           .frequency = d.between(0.8, 1.5),
           .clamp = true,
           .ridge_weight = 1.2,
           .warp = 0.06,
           .warp_octaves = 2,
           .mask = "continents"});
    d.sink(d.between(0.42, 0.6));
    d.add({.name = "mountains",
           .kind = LayerKind::ridged,
           .strength = 1.6,
           .octaves = 5,
           .frequency = d.between(9, 13),
           .lacunarity = 2.1,
           .persistence = 0.5,
           .ground_level = -0.25,
           .ridge_weight = 2,
           .mask = "ranges"});
    d.add({.name = "hills",
           .kind = LayerKind::ridged,
           .strength = 0.4,
           .octaves = 4,
           .frequency = d.between(12, 18),
           .ridge_weight = 1.6,
           .mask = "continents"});
    d.planet.terrain = {.relief = d.between(0.8, 1.25)};
    d.planet.ocean = {.coverage = sea, .shelf = d.between(0.1, 0.2)};
}

void add_ground_detail(Palette& palette) {
    palette.materials = {
        {.texture = TextureKind::grass, .size = 0.3, .opacity = 0.5},
        {.texture = TextureKind::sand, .size = 0.1, .max_height = 0.006, .height_blend = 0.006},
        {.texture = TextureKind::rock,
         .size = 0.2,
         .bumpiness = 0.6,
         .opacity = 0.7,
         .min_slope = 18}};
}

ClimateSettings earthly_climate(Draft& d) {
    ClimateSettings climate{.equator_temperature = static_cast<double>(d.whole(23, 33)),
                            .pole_temperature = static_cast<double>(d.whole(-32, -16)),
                            .moisture = d.between(0.42, 0.62),
                            .belts = d.between(0.4, 0.75)};
    d.vary_colors(12, 0.15, 0.1);
    climate.forest = d.color(0x2f5026);
    climate.rainforest = d.color(0x1c421b);
    climate.grassland = d.color(0x6a7539);
    d.vary_colors(6, 0.2, 0.06);
    climate.desert = d.color(0xbd9b66);
    return climate;
}

}  // namespace

void make_earth(Draft& d) {
    const double sea = d.sea_share(0.5, 0.74);
    raise_continents(d, sea, d.between(0.65, 1.25));
    Palette& palette = d.planet.color;
    palette.climate = earthly_climate(d);
    d.vary_colors(6, 0.1, 0.1);
    palette.sea = d.gradient(
        {{0, 0x28697a}, {0.03, 0x1a5074}, {0.2, 0x123c69}, {0.55, 0x0c2a58}, {1, 0x081c42}});
    palette.sea_roughness = 0.36;
    add_ground_detail(palette);
    d.planet.clouds = {
        .coverage = d.between(0.22, 0.36), .height = 0.014, .swirl = d.between(0.35, 0.6)};
    d.planet.atmosphere = {.density = d.between(0.75, 0.95)};
}

void make_tectonic(Draft& d) {
    d.planet.radius = WorldScale::earth_radius;
    d.planet.geography = {.land = round_to_digits(1 - d.sea_share(0.64, 0.73), 2),
                          .continents = d.whole(3, 7),
                          .mountains = d.between(0.9, 1.15),
                          .age = d.between(0.25, 0.55),
                          .plates = d.whole(14, 22),
                          .sea = d.wishes.ocean != 0.0};
    Palette& palette = d.planet.color;
    palette.climate = earthly_climate(d);
    d.planet.climate.emplace();
    palette.climate->rock_slope = 30;
    palette.climate->beach_height = 0.0001;
    d.vary_colors(5, 0.08, 0.08);
    palette.sea = d.gradient({{0, 0x2a6f78},
                              {0.003, 0x1b5673},
                              {0.02, 0x134168},
                              {0.15, 0x0f3563},
                              {0.5, 0x0b2854},
                              {1, 0x081c42}});
    palette.sea_roughness = 0.36;
    palette.water = {.clarity = 0.002, .foam = 0.002};
    palette.materials = {
        {.texture = TextureKind::grass, .size = 0.3, .bumpiness = 0.3, .opacity = 0.5}};
    d.planet.clouds = {.coverage = d.between(0.2, 0.3),
                       .frequency = 3.2,
                       .swirl = d.between(0.3, 0.5),
                       .drift = 0};
    d.planet.atmosphere = {.density = d.between(0.7, 0.85)};
}

void make_ocean(Draft& d) {
    const double sea = d.sea_share(0.88, 0.96);
    d.add({.name = "basins",
           .strength = 0.012,
           .octaves = 9,
           .frequency = d.between(1.1, 2.2),
           .persistence = 0.58,
           .warp = 0.03,
           .warp_octaves = 2});
    d.sink(0.45);
    d.add({.name = "arcs",
           .kind = LayerKind::ridged,
           .enabled = false,
           .strength = 0.9,
           .octaves = 2,
           .frequency = d.between(1.2, 2.4),
           .clamp = true,
           .warp = 0.07,
           .warp_octaves = 2});
    d.sink(0.6);
    d.add({.name = "islands",
           .strength = d.between(0.012, 0.02),
           .octaves = 6,
           .frequency = d.between(7, 12),
           .persistence = 0.55,
           .ground_level = 0.55,
           .mask = "arcs"});
    d.planet.terrain = {.relief = d.between(0.9, 1.3)};
    d.planet.ocean = {.coverage = sea, .shelf = d.between(0.1, 0.2), .shelf_depth = 0.12};
    Palette& palette = d.planet.color;
    palette.climate = earthly_climate(d);
    palette.climate->pole_temperature = static_cast<double>(d.whole(-20, 4));
    palette.climate->moisture = d.between(0.62, 0.8);
    palette.climate->peak_cooling = 14;
    palette.climate->beach_height = 0.025;
    palette.climate->beach = color_of(0xddd0a4);
    d.vary_colors(14, 0.1, 0.14);
    palette.sea = d.gradient(
        {{0, 0x5fc4bb}, {0.04, 0x2c9bab}, {0.14, 0x186a9a}, {0.5, 0x0f3f7c}, {1, 0x0a2252}});
    palette.sea_roughness = 0.36;
    add_ground_detail(palette);
    d.planet.clouds = {
        .coverage = d.between(0.22, 0.38), .height = 0.014, .swirl = d.between(0.6, 0.9)};
    d.planet.atmosphere = {.density = d.between(0.7, 0.95)};
    palette.water.clarity = 0.045;
}

void make_alien(Draft& d) {
    const double sea = d.sea_share(0.25, 0.6);
    raise_continents(d, sea, d.between(0.9, 1.8));
    d.planet.layers[0].warp = d.between(0.06, 0.14);
    // The land is broken into plates, or pitted, or stepped.
    const auto pattern = d.one_of({CellPattern::edges, CellPattern::distance});
    d.add({.name = "plates",
           .kind = LayerKind::cellular,
           .pattern = pattern,
           .strength = d.between(1.2, 2.2),
           .octaves = 2,
           .frequency = d.between(5, 10),
           .persistence = 0.3,
           .warp = 0.03,
           .warp_frequency = 6,
           .terraces = d.one_of<std::int64_t>({0, 3, 4}),

           .mask = "continents"});
    // Plants and water, in hues that set each other off.
    const Vec2 hues = d.one_of<Vec2>({{290, 185},
                                      {325, 205},
                                      {355, 180},
                                      {12, 215},
                                      {170, 255},
                                      {262, 170},
                                      {45, 268},
                                      {28, 190},
                                      {95, 285}});
    const double plants = hues.x + d.between(-8, 8);
    const double water = hues.y + d.between(-8, 8);
    const double soil = d.between(5, 45);
    Palette& palette = d.planet.color;
    palette.climate = {.equator_temperature = static_cast<double>(d.whole(22, 36)),
                       .pole_temperature = static_cast<double>(d.whole(-28, -2)),
                       .peak_cooling = 36,
                       .moisture = d.between(0.5, 0.66),
                       .belts = d.between(0.1, 0.7),
                       .raggedness = 0.6,
                       .ice = hsv(water, 0.07, 0.93),
                       .tundra = hsv(soil, 0.2, 0.48),
                       .taiga = hsv(plants - 25, 0.5, 0.26),
                       .forest = hsv(plants, 0.66, 0.42),
                       .rainforest = hsv(plants - 12, 0.75, 0.32),
                       .grassland = hsv(plants + 14, 0.55, 0.58),
                       .desert = hsv(soil, d.between(0.12, 0.4), 0.72),
                       .rock = hsv(soil, 0.2, 0.3),
                       .beach = hsv(soil, 0.2, 0.76)};
    palette.sea = {{0, hsv(water, 0.5, 0.62)},
                   {0.08, hsv(water + 4, 0.62, 0.46)},
                   {0.5, hsv(water + 6, 0.68, 0.3)},
                   {1, hsv(water + 8, 0.72, 0.2)}};
    palette.sea_roughness = 0.36;
    add_ground_detail(palette);
    d.planet.clouds = {.coverage = d.between(0.1, 0.27),
                       .height = 0.025,
                       .swirl = d.between(0.6, 1.1),
                       .color = hsv(soil, 0.12, 1)};
    if (d.chance(0.35))
        d.planet.rings = {.gradient = {{0, hsv(soil, 0.3, 0.4)}, {1, hsv(soil, 0.15, 0.85)}}};
    d.planet.atmosphere = {.height = 0.07,
                           .density = d.between(0.5, 0.8),
                           .color = hsv((water + 205) / 2 + d.between(-30, 30), 0.58, 0.95)};
}

void make_toy(Draft& d) {
    const double sea = d.sea_share(0.42, 0.62);
    d.add({.name = "islands",
           .strength = 0.11,
           .octaves = 4,
           .frequency = d.between(0.85, 1.35),
           .persistence = 0.42,
           .warp = 0.12,
           .warp_octaves = 1});
    const double shore = d.sink(sea);
    const auto above = [&](double x) { return round_to_digits(shore + x, 3); };
    // A beach, a short cliff, and then a meadow to stand on.
    if (shore < 0.8) {
        d.planet.layers.back().curve = {{0, 0},
                                        {shore, shore},
                                        {above(0.025), above(0.02)},
                                        {above(0.07), above(0.11)},
                                        {above(0.16), above(0.14)},
                                        {1, above(0.18)}};
    }
    d.add({.name = "highlands",
           .enabled = false,
           .strength = 3.2,
           .octaves = 2,
           .frequency = d.between(1.2, 1.7),
           .clamp = true,
           .curve = {{{0, 0}, {0.7, 0.7}, {1, 0.8}}},
           .mask = "islands"});
    d.sink(d.between(0.42, 0.58));
    d.add({.name = "peaks",
           .kind = LayerKind::cellular,
           .strength = -d.between(8, 9.5),
           .octaves = 2,
           .frequency = d.between(3.8, 4.8),
           .persistence = 0.2,
           .ground_level = 0.9,
           .warp = 0.03,
           .warp_frequency = 5,
           .warp_octaves = 2,
           .mask = "highlands"});
    d.planet.terrain = {.relief = d.between(0.9, 1.15)};
    d.planet.ocean = {.coverage = sea, .shelf = 0.22, .shelf_depth = 0.12};
    const std::uint32_t meadow =
        d.one_of<std::uint32_t>({0x6fb83a, 0x6fb83a, 0x4fb554, 0x9dbb38, 0xdd9a35, 0x45b07a});
    d.vary_colors(8, 0.08, 0.05);
    Palette& palette = d.planet.color;
    const Color grass = d.color(meadow);
    palette.gradient = d.gradient({{0, 0xecd9a0},
                                   {0.03, 0xecd9a0},
                                   {0.05, meadow},
                                   {0.2, meadow},
                                   {0.33, meadow},
                                   {0.42, 0x8b7a6c},
                                   {0.66, 0x9a918c},
                                   {0.7, 0xf7fafc}});
    palette.gradient[4].color =
        parse_color(to_hex({grass.rgb * Vec3f(0.55F, 0.7F, 0.65F)})).value();
    palette.mottling = 0.03;
    d.vary_colors(12, 0.08, 0.06);
    palette.sea = d.gradient(
        {{0, 0x6fdcd2}, {0.02, 0x45c8cf}, {0.13, 0x2aa5d0}, {0.5, 0x1d66b8}, {1, 0x173f8c}});
    palette.sea_roughness = 0.45;
    palette.materials = {{.texture = TextureKind::grass,
                          .size = 1.5,
                          .bumpiness = 0.25,
                          .opacity = 0.3,
                          .min_height = 0.04,
                          .max_height = 0.4},
                         {.color = d.color(0x86745f),
                          .min_height = 0.03,
                          .max_height = 0.66,
                          .height_blend = 0.03,
                          .min_slope = 31,
                          .slope_blend = 8}};
    palette.water = {.clarity = 0.05, .foam = 0.9, .waves = 0.35, .wave_size = 0.03};
    d.planet.atmosphere = {
        .style = AirStyle::stylized, .height = 0.2, .density = 1.1, .sharpness = 2.6};
}

}  // namespace nebula
