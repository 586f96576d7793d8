#include "core/text.h"
#include "presets/recipes.h"

namespace nebula {

void make_desert(Draft& d) {
    d.add({.name = "plateaus",
           .strength = 0.018,
           .octaves = 9,
           .frequency = d.between(0.8, 1.5),
           .persistence = 0.53,
           .warp = d.between(0.05, 0.16),
           .warp_octaves = 2,
           .terraces = d.whole(5, 9),
           .terrace_steepness = d.between(0.15, 0.5)});
    d.sink(0.45);
    d.add({.name = "canyons",
           .kind = LayerKind::ridged,
           .strength = -d.between(1.2, 2.2),
           .octaves = 5,
           .frequency = d.between(1.6, 3),
           .clamp = true,
           .ridge_weight = 1.5,
           .warp = 0.05,
           .warp_frequency = 6,
           .mask = "plateaus"});
    d.sink(0.8);
    d.add({.name = "ridges",
           .kind = LayerKind::ridged,
           .strength = d.between(0.2, 0.4),
           .frequency = d.between(7, 11),
           .ridge_weight = 1.8,
           .mask = "plateaus"});
    d.add(
        {.name = "grit", .strength = 0.0008, .octaves = 4, .frequency = 18, .ground_level = 0.94});
    d.add({.name = "craters",
           .kind = LayerKind::craters,
           .strength = 0.005,
           .count = d.one_of<std::int64_t>({20, 80, 400}),
           .size = d.between(0.06, 0.12)});
    d.planet.terrain = {.relief = d.between(0.8, 1.3)};
    d.vary_colors(4, 0.15, 0.08);
    Palette& palette = d.planet.color;
    palette.gradient = d.one_of({d.gradient({{0, 0xd19a62},
                                             {0.25, 0xc07c48},
                                             {0.42, 0x9a5533},
                                             {0.55, 0x6b4030},
                                             {0.7, 0x8e5636},
                                             {1, 0xd2a87c}}),
                                 d.gradient({{0, 0xe2cc9c},
                                             {0.28, 0xd2ab6c},
                                             {0.45, 0xb58450},
                                             {0.6, 0x82593a},
                                             {0.75, 0xa87c52},
                                             {1, 0xdcc5a0}}),
                                 d.gradient({{0, 0xddd2c0},
                                             {0.18, 0xc9a077},
                                             {0.4, 0xb5683e},
                                             {0.55, 0x843c28},
                                             {0.7, 0xa85c3a},
                                             {1, 0x57342a}}),
                                 d.gradient({{0, 0x5c4a40},
                                             {0.2, 0x8a6a4c},
                                             {0.38, 0xc49a62},
                                             {0.55, 0xd6b47c},
                                             {0.72, 0x9c7450},
                                             {1, 0x6a5040}})});
    palette.mottling = d.between(0.12, 0.22);
    palette.ejecta_strength = 0.2;
    palette.materials = {{.texture = TextureKind::sand,
                          .size = 0.3,
                          .bumpiness = 0.7,
                          .max_height = 0.4,
                          .height_blend = 0.15},
                         {.texture = TextureKind::rock,
                          .size = 0.3,
                          .bumpiness = 0.5,
                          .opacity = 0.7,
                          .min_slope = 9}};
    if (d.chance(0.5)) {
        const Color frost = color_of(0xefe9e2);
        const double cap = d.between(0.02, 0.05);
        palette.biomes = {{.tint = frost, .tint_strength = 0.92},
                          {.start = cap},
                          {.start = d.between(0.95, 0.98), .tint = frost, .tint_strength = 0.92}};
        palette.biome_blend = 0.012;
        palette.biome_noise = {.seed = 77,
                               .strength = 0.045,
                               .octaves = 6,
                               .frequency = 4,
                               .persistence = 0.6,
                               .ground_level = 1.19};
    }
    d.planet.clouds = {.coverage = d.between(0.03, 0.12),
                       .height = 0.025,
                       .streaks = 0.8,
                       .opacity = 0.6,
                       .color = color_of(0xf3e2cc)};
    // Fine dust makes the sky tan by day, and leaves a little blue around the setting sun.
    d.planet.atmosphere = {.height = 0.06,
                           .density = d.between(0.3, 0.55),
                           .color = d.one_of({color_of(0xe0b08c), color_of(0x8fb0e0)}),
                           .haze = d.between(0.3, 0.7),
                           .haze_color = color_of(0xffd9b0),
                           .ozone = 0,
                           .reddening = 1.5};
}

void make_moon(Draft& d) {
    d.planet.radius = 14;
    d.add({.name = "maria",
           .strength = d.between(0.045, 0.055),
           .octaves = 7,
           .frequency = d.between(0.6, 1.1),
           .persistence = 0.5,
           .warp = 0.12,
           .warp_octaves = 2});
    const double shore = d.sink(d.between(0.15, 0.4));
    // Flooded lowlands, a step up, and then rolling highlands.
    const auto above = [&](double x) { return round_to_digits(shore + x, 3); };
    d.planet.layers.back().curve = {
        {0, above(-0.03)}, {shore, shore}, {above(0.09), above(0.1)}, {1, above(0.22)}};
    d.add({.name = "basins",
           .kind = LayerKind::craters,
           .strength = d.between(0.017, 0.022),
           .count = d.whole(6, 16) * 100,
           .size = d.between(0.2, 0.27),
           .size_exponent = 2.3,
           .rim = 0.45,
           .warp = 0.005,
           .warp_frequency = 9});
    d.add({.name = "highland craters",
           .kind = LayerKind::craters,
           .strength = 1.5,
           .count = 5000,
           .size = d.between(0.13, 0.17),
           .size_exponent = 2.3,
           .rim = 0.35,
           .floor = 0.35,
           .mask = "maria"});
    d.add({.name = "rubble",
           .strength = 0.0016,
           .octaves = 5,
           .frequency = 9,
           .persistence = 0.55,
           .ground_level = 0.97});
    d.planet.terrain = {.relief = d.between(0.9, 1.2)};
    const double hue = d.one_of({35.0, 30.0, 42.0, 215.0, 20.0});
    const double tint = d.between(0.02, hue > 100 ? 0.1 : 0.2);
    const double light = d.between(0.88, 1.1);
    Palette& palette = d.planet.color;
    palette.gradient = {{0, hsv(hue, tint * 0.4, 0.3 * light)},
                        {0.42, hsv(hue, tint * 0.5, 0.37 * light)},
                        {0.62, hsv(hue, tint, 0.54 * light)},
                        {1, hsv(hue, tint, 0.7 * light)}};
    palette.mottling = 0.08;
    palette.ejecta = hsv(hue, tint * 0.4, 0.88);
    palette.ejecta_strength = d.between(0.45, 0.7);
    palette.materials = {
        {.texture = TextureKind::regolith, .size = 0.35, .bumpiness = 0.5, .opacity = 0.7}};
}

void make_ice(Draft& d) {
    d.add({.name = "shell",
           .strength = 0.007,
           .octaves = 8,
           .frequency = d.between(0.9, 1.6),
           .persistence = 0.54,
           .warp = 0.2,
           .warp_octaves = 2});
    d.sink(d.between(0.45, 0.7));
    d.add({.name = "rifts",
           .kind = LayerKind::cellular,
           .pattern = CellPattern::edges,
           .strength = d.between(0.006, 0.009),
           .octaves = 1,
           .frequency = d.between(1.3, 2.6),
           .ground_level = 0.8,
           .warp = 0.06,
           .warp_frequency = 2,
           .warp_octaves = 5,
           .curve = {{{0, 0}, {0.05, 0.75}, {0.16, 0.95}, {1, 1}}}});
    d.add({.name = "cracks",
           .kind = LayerKind::cellular,
           .pattern = CellPattern::edges,
           .strength = d.between(0.002, 0.0035),
           .octaves = 1,
           .frequency = d.between(4.5, 8),
           .ground_level = 0.8,
           .warp = 0.05,
           .warp_frequency = 3,
           .warp_octaves = 4,
           .curve = {{{0, 0}, {0.09, 0.9}, {1, 1}}}});
    d.add({.name = "ridges",
           .kind = LayerKind::ridged,
           .strength = d.between(0.7, 1.3),
           .frequency = d.between(7, 12),
           .ridge_weight = 1.8,
           .mask = "shell"});
    d.add({.name = "craters",
           .kind = LayerKind::craters,
           .strength = 0.0045,
           .count = d.one_of<std::int64_t>({15, 100, 600}),
           .size = d.between(0.06, 0.13)});
    d.planet.terrain = {.relief = d.between(0.8, 1.2)};
    d.vary_colors(10, 0.2, 0.03);
    Palette& palette = d.planet.color;
    palette.gradient = d.one_of(
        {d.gradient(
             {{0, 0x173f66}, {0.25, 0x4583ab}, {0.42, 0x9cc2d8}, {0.56, 0xd2e0e8}, {1, 0xf0f4f7}}),
         d.gradient(
             {{0, 0x5a2f1e}, {0.25, 0x9c6844}, {0.42, 0xc9b79e}, {0.56, 0xdcdcd8}, {1, 0xeef2f5}}),
         d.gradient(
             {{0, 0x14504f}, {0.25, 0x4b9b9c}, {0.42, 0xa9cfd0}, {0.56, 0xd8e4e4}, {1, 0xf2f5f5}}),
         d.gradient({{0, 0x2c3558},
                     {0.25, 0x66769e},
                     {0.42, 0xb0b9d0},
                     {0.56, 0xdedde4},
                     {1, 0xf5f0ee}})});
    palette.mottling = 0.1;
    palette.ejecta = color_of(0xf6f9fb);
    palette.materials = {
        {.texture = TextureKind::ice,
         .size = 0.45,
         .opacity = 0.6,
         .max_height = 0.55,
         .height_blend = 0.15},
        {.texture = TextureKind::snow, .size = 0.3, .min_height = 0.55, .height_blend = 0.15}};
    d.planet.atmosphere = {.height = 0.04, .density = d.between(0.25, 0.55), .reddening = 1};
}

void make_lava(Draft& d) {
    const double sea = d.sea_share(0.18, 0.42);
    d.add({.name = "crust",
           .strength = 0.016,
           .octaves = 9,
           .frequency = d.between(1, 2),
           .persistence = 0.53,
           .warp = d.between(0.06, 0.16),
           .warp_octaves = 2});
    d.sink(sea);
    d.add({.name = "ridges",
           .kind = LayerKind::ridged,
           .strength = d.between(0.4, 0.7),
           .frequency = d.between(6, 10),
           .ridge_weight = 2,
           .mask = "crust"});
    d.add({.name = "calderas",
           .kind = LayerKind::craters,
           .strength = 0.004,
           .count = d.whole(20, 90),
           .size = 0.07,
           .rim = 1.2,
           .peak = 0,
           .warp = 0.006,
           .warp_frequency = 14});
    d.planet.terrain = {.relief = d.between(0.8, 1.2)};
    d.planet.ocean = {.coverage = sea};
    Palette& palette = d.planet.color;
    d.vary_colors(10, 0.4, 0.15);
    palette.gradient =
        d.one_of({d.gradient({{0, 0x1f1917}, {0.3, 0x352c28}, {0.7, 0x524741}, {1, 0x7a716b}}),
                  d.gradient({{0, 0x211512}, {0.3, 0x43291f}, {0.7, 0x63402c}, {1, 0x8a6a4c}}),
                  d.gradient({{0, 0x1d1a14}, {0.3, 0x382e22}, {0.7, 0x70562f}, {1, 0xb0934e}})});
    palette.mottling = 0.18;
    palette.ejecta_strength = 0;
    d.vary_colors(6, 0, 0);
    palette.lava = {
        .gradient = d.gradient({{0, 0x1a0d0a}, {0.3, 0x8f1604}, {0.65, 0xf25a08}, {1, 0xffd25e}}),
        .crust = d.between(0.42, 0.72),
        .plate_size = d.between(0.06, 0.12),
        .veins = d.between(0.2, 0.45)};
    palette.materials = {{.texture = TextureKind::rock, .size = 0.3, .bumpiness = 0.7}};
    // Fumes, which the lava lights from below.
    d.planet.atmosphere = {.style = AirStyle::stylized,
                           .height = 0.07,
                           .density = d.between(0.16, 0.3),
                           .day = d.gradient({{0, 0x8a3418}, {1, 0xe08a48}}),
                           .night = d.gradient({{0, 0x701604}, {1, 0xb83a0c}}),
                           .sharpness = 3};
}

void make_asteroid(Draft& d) {
    d.planet.radius = 5;
    d.add({.name = "lumps",
           .strength = d.between(0.4, 0.58),
           .octaves = 2,
           .frequency = d.between(0.3, 0.48),
           .lacunarity = 2.2,
           .persistence = 0.32});
    d.sink(0.5);
    d.add({.name = "facets",
           .kind = LayerKind::cellular,
           .strength = d.between(0.08, 0.16),
           .octaves = 2,
           .frequency = d.between(1.1, 1.8),
           .persistence = 0.3,
           .ground_level = 0.6,
           .warp = 0.06,
           .warp_frequency = 3});
    d.add({.name = "craters",
           .kind = LayerKind::craters,
           .strength = d.between(0.04, 0.065),
           .count = d.whole(3, 12) * 100,
           .size = d.between(0.24, 0.36),
           .rim = 0.25,
           .floor = 0.2,
           .peak = 0,
           .warp = 0.012,
           .warp_frequency = 5});
    d.add({.name = "rubble",
           .strength = d.between(0.008, 0.014),
           .octaves = 6,
           .frequency = 5,
           .persistence = 0.52,
           .ground_level = 1});
    d.planet.terrain = Terrain{};
    const double hue = d.one_of({28.0, 35.0, 18.0, 220.0});
    const double tint = d.between(0.04, hue > 100 ? 0.1 : 0.32);
    const double light = d.between(0.8, 1.2);
    Palette& palette = d.planet.color;
    palette.gradient = {{0, hsv(hue, tint, 0.33 * light)},
                        {1, hsv(hue + 6, tint * 0.8, 0.54 * light)}};
    palette.mottling = 0.4;
    palette.ejecta = hsv(hue, tint * 0.5, 0.62 * light);
    palette.ejecta_strength = 0.4;
    palette.materials = {{.texture = TextureKind::regolith, .size = 0.6, .bumpiness = 0.7},
                         {.texture = TextureKind::rock,
                          .size = 0.6,
                          .bumpiness = 0.7,
                          .min_slope = 26,
                          .slope_blend = 12}};
}

}  // namespace nebula
