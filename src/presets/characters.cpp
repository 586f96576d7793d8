#include "presets/characters.h"

#include <algorithm>

#include "core/text.h"

namespace nebula {
namespace {

Layer& layer_named(Draft& d, const char* name) {
    return *std::ranges::find(d.planet.layers, name, &Layer::name);
}

void weaken(Draft& d, const char* name, double factor) {
    Layer& layer = layer_named(d, name);
    layer.strength = round_to_digits(layer.strength * factor, 3);
}

/// Colors the ground where a layer is above 0.
void stain(Draft& d, const char* layer, std::uint32_t color, double opacity) {
    d.planet.color.materials.push_back(
        {.color = d.color(color), .opacity = opacity, .mask = layer});
}

/// A layer that adds no height, and is above 0 on a share of the surface.
void add_patches(Draft& d, const char* name, double frequency, double share,
                 double persistence = 0.55) {
    d.add({.name = name,
           .enabled = false,
           .octaves = 8,
           .frequency = frequency,
           .persistence = persistence,
           .warp = 0.08});
    d.sink(1 - share);
}

/// Thin ridges that wind across the surface.
void add_lines(Draft& d, const char* name, double frequency, double share, double strength) {
    d.add({.name = name,
           .kind = LayerKind::ridged,
           .strength = strength,
           .octaves = 1,
           .frequency = frequency,
           .clamp = true,
           .warp = 0.012,
           .warp_frequency = 7});
    d.sink(1 - share);
}

void shape_moon(Draft& d, Character character) {
    using enum Character;
    if (character == maria) return;
    Palette& palette = d.planet.color;
    Layer& basins = layer_named(d, "basins");
    basins.count = d.whole(40, 90) * 100;
    basins.size_exponent = 2.6;
    weaken(d, "maria", 0.3);
    d.vary_colors(8, 0.3, 0.08);
    if (character == battered) {
        palette.gradient = d.gradient({{0, 0x3a332c}, {0.6, 0x584d41}, {1, 0x9d958a}});
        palette.mottling = 0.25;
        palette.ejecta_strength = 0.95;
    } else if (character == two_faced) {
        palette.gradient = d.gradient({{0, 0xb9b2a4}, {1, 0xe6e3dc}});
        add_patches(d, "dark side", d.between(0.3, 0.45), d.between(0.35, 0.55), 0.5);
        stain(d, "dark side", 0x35261b, 0.95);
    } else if (character == giant_basin) {
        palette.gradient = d.gradient({{0, 0x8b8d90}, {1, 0xc4c6c8}});
        d.add({.name = "great basins",
               .kind = LayerKind::craters,
               .strength = d.between(0.04, 0.06),
               .count = 4,
               .size = d.between(0.5, 0.65),
               .size_exponent = 3,
               .rim = 0.4,
               .peak = 0.7});
    } else {
        basins.count /= 6;
        palette.gradient = d.gradient({{0, 0x54493e}, {1, 0x847665}});
        add_patches(d, "young ice", d.between(1, 1.5), 0.5, 0.4);
        d.add({.name = "grooves",
               .kind = LayerKind::ridged,
               .strength = 0.35,
               .octaves = 2,
               .frequency = 7,
               .warp = 0.45,
               .warp_frequency = 1.2,
               .warp_octaves = 1,
               .mask = "young ice"});
        stain(d, "young ice", 0xb5b3ae, 0.8);
    }
}

void shape_ice(Draft& d, Character character) {
    using enum Character;
    if (character == rifted) return;
    Palette& palette = d.planet.color;
    weaken(d, "rifts", character == tiger_striped ? 0.15 : 0);
    weaken(d, "cracks", character == lined ? 0.2 : 0);
    d.planet.atmosphere->density = d.between(0.05, 0.2);
    if (character == lined) {
        weaken(d, "shell", 1.05);
        layer_named(d, "craters").count = 6;
        palette.gradient = d.gradient({{0, 0xb8a486}, {0.5, 0xdcd5c6}, {1, 0xeceeee}});
        add_patches(d, "chaos", 1.8, 0.3, 0.7);
        stain(d, "chaos", 0xa8764c, 0.55);
        add_lines(d, "long ridges", d.between(0.7, 1), 0.03, 0.02);
        add_lines(d, "cross ridges", d.between(1.6, 2.2), 0.045, 0.01);
        stain(d, "long ridges", 0x7d4226, 0.85);
        stain(d, "cross ridges", 0x8f5636, 0.65);
    } else if (character == tiger_striped) {
        palette.gradient = d.gradient({{0, 0xc5d6e0}, {0.5, 0xe9eef1}, {1, 0xf8f9fa}});
        Layer& craters = layer_named(d, "craters");
        craters.count = 3000;
        craters.strength = 0.009;
        add_patches(d, "warm side", 0.5, 0.45, 0.3);
        add_lines(d, "stripes", d.between(2, 3), 0.12, -0.03);
        d.planet.layers.back().mask = "warm side";
        d.planet.layers.back().strength = 4;
        stain(d, "stripes", 0x3f93b5, 0.8);
    } else if (character == tarred) {
        palette.gradient =
            d.gradient({{0, 0xf0e4d2}, {0.45, 0xd3b48e}, {0.7, 0xb08e6c}, {1, 0xd9d2c8}});
        layer_named(d, "craters").count = 900;
        add_patches(d, "tar", d.between(0.7, 1.1), 0.34, 0.62);
        stain(d, "tar", 0x4e2216, 0.92);
    } else {
        palette.gradient = d.gradient({{0, 0x7d968c}, {0.45, 0xb9c2b4}, {1, 0xe4e0d4}});
        layer_named(d, "craters").count = 10;
        d.add({.name = "dimples",
               .kind = LayerKind::cellular,
               .strength = 0.007,
               .octaves = 1,
               .frequency = d.between(9, 14),
               .ground_level = 0.5,
               .warp = 0.02,
               .warp_frequency = 8});
        add_patches(d, "frost", 0.45, 0.4, 0.6);
        stain(d, "frost", 0xecc9bc, 0.85);
    }
}

void shape_lava(Draft& d, Character character) {
    using enum Character;
    if (character == molten_seas) return;
    Palette& palette = d.planet.color;
    LavaSettings& lava = *palette.lava;
    const double sea = character == magma_ocean ? d.sea_share(0.78, 0.92)
                       : character == ashen     ? d.sea_share(0.08, 0.16)
                                                : d.sea_share(0.02, 0.05);
    d.planet.ocean = {.coverage = sea};
    d.sink(std::max(sea, 0.3), layer_named(d, "crust"));
    if (character == magma_ocean) {
        lava.crust = d.between(0.4, 0.5);
        lava.plate_size = d.between(0.12, 0.2);
        d.planet.atmosphere->density = d.between(0.35, 0.5);
    } else if (character == sulfurous) {
        weaken(d, "crust", 0.9);
        Layer& calderas = layer_named(d, "calderas");
        calderas.count = d.whole(200, 400);
        calderas.strength = 0.009;
        calderas.rim = 0.3;
        palette.gradient = d.gradient(
            {{0, 0x2a2018}, {0.1, 0xb0622a}, {0.25, 0xd2a83c}, {0.5, 0xddd078}, {1, 0xeeead0}});
        lava.veins = 0;
        add_patches(d, "fallout", 2.6, 0.22, 0.5);
        stain(d, "fallout", 0xbd5a2c, 0.65);
        d.planet.atmosphere->density = 0.04;
    } else if (character == cracked) {
        weaken(d, "crust", 0.35);
        d.add({.name = "rifts",
               .kind = LayerKind::cellular,
               .pattern = CellPattern::edges,
               .strength = 0.0105,
               .octaves = 1,
               .frequency = d.between(1.8, 3.4),
               .ground_level = 0.8,
               .warp = 0.07,
               .warp_frequency = 3,
               .warp_octaves = 5,
               .curve = {{{0, 0}, {0.12, 0.85}, {1, 1}}}});
        d.planet.ocean->coverage = d.sea_share(0.07, 0.11);
        palette.gradient = d.gradient({{0, 0x141214}, {0.6, 0x242226}, {1, 0x45444c}});
        lava.crust = 0.15;
    } else {
        weaken(d, "ridges", 1.55);
        palette.gradient = d.gradient({{0, 0x2b2523}, {0.3, 0x625c58}, {1, 0xaaa5a0}});
        d.planet.clouds = {.coverage = d.between(0.35, 0.55),
                           .height = 0.03,
                           .swirl = 0.9,
                           .opacity = 0.9,
                           .color = d.color(0x75685f)};
    }
}

void shape_desert(Draft& d, Character character) {
    using enum Character;
    if (character == plateaus) return;
    Palette& palette = d.planet.color;
    Layer& land = layer_named(d, "plateaus");
    if (character == dune_seas) {
        std::tie(land.terraces, land.terrace_steepness) = std::pair(0, Layer().terrace_steepness);
        d.sink(0.7, land);
        palette.gradient = d.gradient({{0, 0xecc880}, {0.5, 0xdfab5c}, {1, 0xc98e4c}});
        palette.biomes.clear();
        palette.biome_noise.reset();
        stain(d, "plateaus", 0x5e4636, 0.8);
        d.add({.name = "dunes",
               .kind = LayerKind::ridged,
               .strength = 0.0022,
               .octaves = 2,
               .frequency = 13,
               .warp = 0.35,
               .warp_frequency = 1.1,
               .warp_octaves = 1});
    } else if (character == rusty) {
        std::tie(land.terraces, land.terrace_steepness) = std::pair(0, Layer().terrace_steepness);
        palette.gradient = d.gradient({{0, 0xc98a5a}, {0.5, 0xb4643a}, {1, 0xc4865c}});
        Layer& craters = layer_named(d, "craters");
        craters.count = 2500;
        craters.size = 0.2;
        craters.strength = 0.01;
        add_patches(d, "bare rock", 1.1, 0.33, 0.62);
        stain(d, "bare rock", 0x4d4038, 0.72);
    } else if (character == salt_pans) {
        land.terrace_steepness = 0.6;
        land.clamp = true;
        d.sink(0.38, land);
        palette.gradient = d.gradient({{0, 0x9a7f62}, {0.5, 0x7f6a58}, {1, 0x5b5560}});
        palette.materials.push_back(
            {.color = d.color(0xf1ede4), .opacity = 0.95, .avoid = "plateaus"});
        d.planet.atmosphere->color = color_of(0x8fb0e0);
    } else {
        d.sink(0.12, land);
        weaken(d, "canyons", 0.78);
        d.sink(0.66, layer_named(d, "canyons"));
        palette.gradient = d.gradient({{0, 0x3d2420},
                                       {0.2, 0x8c3622},
                                       {0.35, 0xd08a54},
                                       {0.5, 0x9c4028},
                                       {0.7, 0xc4683c},
                                       {1, 0xe0b488}});
    }
}

// After Sudarsky and others (2000): what condenses in a giant's air depends on how warm it is.
void shape_giant(Draft& d, Character character) {
    using enum Character;
    constexpr std::array<std::array<std::uint32_t, 5>, 5> bands{
        {{0x1c1018, 0x4a1620, 0x8c2c20, 0xb8562a, 0xd89050},
         {0x141c4a, 0x1e3480, 0x2c50a8, 0x4674c0, 0x84a6d8},
         {0x46628c, 0x8ca2bc, 0xc4ccd4, 0xdededa, 0xeeeeec},
         {0x3f4358, 0x8a4a34, 0xc27d45, 0xd2b48c, 0xe2ddd2},
         {0x1c4a7c, 0x2c78a0, 0x4aa2b8, 0x84c8cc, 0xcce6e2}}};
    const auto& c =
        bands.at(static_cast<std::size_t>(character) - static_cast<std::size_t>(scorched));
    // Those in the cold keep the colors that the seed chose, which are of many kinds.
    if (character == ammonia_clouds) return;
    d.vary_colors(22, 0.25, 0.06);
    d.planet.color.gradient =
        d.gradient({{0, c[0]}, {0.28, c[1]}, {0.5, c[2]}, {0.7, c[3]}, {1, c[4]}});
    d.planet.color.gas->storm_color = d.color(c[0]);
    d.planet.atmosphere->haze_color = d.color(c[3]);
    if (character <= cloudless) d.planet.rings.reset();
}

}  // namespace

void give_character(Draft& draft, std::string_view preset) {
    // Seeds that follow each other take them in turn.
    const auto from = [&](Character first) {
        return draft.wishes.character.value_or(
            static_cast<Character>(static_cast<std::int64_t>(first) + draft.planet.seed % 5));
    };
    if (preset == "moon") shape_moon(draft, from(Character::maria));
    if (preset == "ice") shape_ice(draft, from(Character::rifted));
    if (preset == "lava") shape_lava(draft, from(Character::molten_seas));
    if (preset == "desert") shape_desert(draft, from(Character::plateaus));
    if (preset == "gas-giant" && draft.wishes.character)
        shape_giant(draft, *draft.wishes.character);
}

}  // namespace nebula
