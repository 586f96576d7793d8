#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/color.h"
#include "core/fields.h"

/// What a planet file says. The defaults here are part of format 1; the help text for each member
/// is in its field table.
namespace nebula {

inline constexpr std::int64_t min_resolution = 2;
inline constexpr std::int64_t max_resolution = 2049;

enum class LayerKind { fractal, ridged };
enum class MaskMode { positive, with_sign };

struct Layer {
    std::optional<std::string> name;
    LayerKind kind = LayerKind::fractal;
    bool enabled = true;
    std::int64_t seed = 0;
    double strength = 0.05;
    std::int64_t octaves = 5;
    double frequency = 1;
    double lacunarity = 2;
    double persistence = 0.5;
    Vec3 offset{0};
    double ground_level = 0;
    bool clamp = false;
    double ridge_weight = 0.8;
    std::optional<std::string> mask;
    MaskMode mask_mode = MaskMode::positive;
};

struct Ocean {
    static constexpr double default_coverage = 0.7;
    std::optional<double> coverage;
    std::optional<double> level;
    std::optional<double> height;
};

struct Palette {
    Gradient gradient{{0, color_of(0x6b6760)}, {1, color_of(0xc9c5bc)}};
    Blend blend = Blend::smooth;
    double roughness = 0.9;
    Gradient sea{{0, color_of(0x2f9db0)}, {0.15, color_of(0x17598f)}, {1, color_of(0x0a2250)}};
    Blend sea_blend = Blend::smooth;
    double sea_roughness = 0.35;
};

struct PlanetSettings {
    std::int64_t format = current_format;
    std::string name = "Planet";
    double radius = 1;
    std::int64_t seed = 0;
    std::optional<std::int64_t> resolution;
    std::vector<Layer> layers;
    std::optional<Ocean> ocean;
    Palette color;
};

/// Describes a PlanetSettings.
const Table& planet_file_table();

/// What no single field shows: masks that name no layer, numbers that overflow together.
std::vector<Conflict> find_conflicts(const PlanetSettings& settings);

}  // namespace nebula
