#pragma once

#include "planet/settings/shape_settings.h"

/// The [color] table of a planet file. The defaults here are part of format 1; the help text for
/// each member is in its field table.
namespace nebula {

struct ClimateSettings {
    double equator_temperature = 28;
    double pole_temperature = -25;
    double peak_cooling = 45;
    double moisture = 0.5;
    double belts = 0.5;
    double raggedness = 0.5;
    double rock_slope = 24;
    double beach_height = 0.006;
    Color ice = color_of(0xe8eef3);
    Color tundra = color_of(0x77715a);
    Color taiga = color_of(0x2a4030);
    Color forest = color_of(0x2f5026);
    Color rainforest = color_of(0x1c421b);
    Color grassland = color_of(0x6a7539);
    Color desert = color_of(0xbd9b66);
    Color rock = color_of(0x625850);
    Color beach = color_of(0xbfb084);
};

struct LatitudeBiome {
    double start = 0;
    std::optional<Gradient> gradient;
    Blend blend = Blend::smooth;
    Color tint = color_of(0xffffff);
    double tint_strength = 0;
};

enum class TextureKind { none, rock, sand, grass, snow, regolith, ice };

struct MaterialSettings {
    TextureKind texture = TextureKind::none;
    std::optional<std::string> color_map;
    std::optional<std::string> normal_map;
    std::optional<std::string> roughness_map;
    std::optional<std::string> occlusion_map;
    std::optional<Color> color;
    std::optional<double> own_color;
    double size = 0.25;
    double bumpiness = 1;
    double opacity = 1;
    double min_height = 0;
    double max_height = 1;
    double height_blend = 0.05;
    double min_slope = 0;
    double max_slope = 90;
    double slope_blend = 6;
    std::optional<std::string> mask;
    std::optional<std::string> avoid;

    /// The four maps, in that order, filled in by whoever opens the file.
    std::array<std::shared_ptr<const Bitmap>, 4> loaded_maps;
};

struct GasSettings {
    double bands = 12;
    double turbulence = 0.5;
    double swirl_size = 0.15;
    std::int64_t storms = 6;
    double storm_size = 0.16;
    Color storm_color = color_of(0xb5573a);
};

struct StarSettings {
    double temperature = 5772;
    double saturation = 3;
    double granulation = 0.5;
    double granule_size = 0.04;
    double spots = 0.2;
};

struct LavaSettings {
    Gradient gradient{{0, color_of(0x1a0d0a)},
                      {0.3, color_of(0x8f1604)},
                      {0.65, color_of(0xf25a08)},
                      {1, color_of(0xffd25e)}};
    double crust = 0.6;
    double plate_size = 0.07;
    double veins = 0.4;
};

struct WaterSettings {
    double clarity = 0.03;
    double foam = 0.3;
    Color foam_color = color_of(0xf4f8fa);
    double waves = 0.5;
    double wave_size = 0.001;
    double wave_speed = 1;
};

struct Palette {
    Gradient gradient{{0, color_of(0x6b6760)}, {1, color_of(0xc9c5bc)}};
    Blend blend = Blend::smooth;
    double roughness = 0.9;
    double mottling = 0;
    Gradient sea{{0, color_of(0x2f9db0)}, {0.15, color_of(0x17598f)}, {1, color_of(0x0a2250)}};
    Blend sea_blend = Blend::smooth;
    double sea_roughness = 0.35;
    Color ejecta = color_of(0xe6e3dc);
    double ejecta_strength = 0.6;
    double biome_blend = 0.1;
    double triplanar_sharpness = 4;
    WaterSettings water;
    std::optional<ClimateSettings> climate;
    std::vector<LatitudeBiome> biomes;
    std::optional<Layer> biome_noise;
    std::vector<MaterialSettings> materials;
    std::optional<GasSettings> gas;
    std::optional<StarSettings> star;
    std::optional<LavaSettings> lava;
};

Names texture_names();

const Table& palette_table();

void check_palette(const Palette& palette, std::vector<Conflict>& conflicts);

}  // namespace nebula
