#include "planet/presets.h"

#include <array>

#include <fmt/core.h>

#include "core/errors.h"
#include "core/text.h"

namespace nebula {
namespace {

Gradient stops(std::initializer_list<std::pair<double, std::uint32_t>> list) {
    Gradient gradient;
    for (const auto& [position, hex] : list) gradient.push_back({position, color_of(hex)});
    return gradient;
}

PlanetSettings earth() {
    return {
        .name = "Terra",
        .radius = 50,
        .layers = {{.name = "continents",
                    .seed = 1,
                    .strength = 0.016,
                    .octaves = 9,
                    .frequency = 0.8,
                    .lacunarity = 2.1,
                    .persistence = 0.55,
                    .ground_level = 1.14},
                   {.name = "ranges",
                    .enabled = false,
                    .seed = 2,
                    .strength = 3,
                    .octaves = 3,
                    .frequency = 1.8,
                    .ground_level = 0.6,
                    .clamp = true,
                    .mask = "continents"},
                   {.name = "mountains",
                    .kind = LayerKind::ridged,
                    .seed = 3,
                    .strength = 1.1,
                    .octaves = 5,
                    .frequency = 8,
                    .lacunarity = 2.1,
                    .persistence = 0.55,
                    .ridge_weight = 2,
                    .mask = "ranges"}},
        .ocean = Ocean{.coverage = 0.62},
        .color = {.gradient = stops({{0, 0xa99d72},
                                     {0.008, 0x58702f},
                                     {0.06, 0x2f5224},
                                     {0.15, 0x465c2b},
                                     {0.25, 0x7c7042},
                                     {0.38, 0x64513c},
                                     {0.5, 0x77706a},
                                     {0.58, 0xe9edf2}}),
                  .sea = stops({{0, 0x2f8f96}, {0.03, 0x1b688c}, {0.16, 0x103f73}, {1, 0x081a42}}),
                  .sea_roughness = 0.42}};
}

PlanetSettings moon() {
    return {.name = "Luna",
            .radius = 14,
            .layers = {{.name = "highlands",
                        .seed = 1,
                        .strength = 0.04,
                        .octaves = 8,
                        .frequency = 0.9,
                        .persistence = 0.55,
                        .ground_level = 1,
                        .clamp = true},
                       {.name = "rubble",
                        .seed = 2,
                        .strength = 0.005,
                        .octaves = 5,
                        .frequency = 7,
                        .persistence = 0.55,
                        .ground_level = 1}},
            .color = {.gradient = stops(
                          {{0, 0x4c4b4d}, {0.15, 0x656361}, {0.3, 0x95918a}, {1, 0xd0ccc4}})}};
}

PlanetSettings desert() {
    return {.name = "Ember",
            .radius = 36,
            .layers = {{.name = "plateaus",
                        .seed = 1,
                        .strength = 0.03,
                        .octaves = 8,
                        .frequency = 1.1,
                        .ground_level = 1},
                       {.name = "ridges",
                        .kind = LayerKind::ridged,
                        .seed = 2,
                        .strength = 0.6,
                        .frequency = 5,
                        .ridge_weight = 1.5,
                        .mask = "plateaus"}},
            .color = {.gradient = stops({{0, 0x4a2318},
                                         {0.25, 0x93482a},
                                         {0.42, 0xb4663a},
                                         {0.55, 0x9c5231},
                                         {0.7, 0xcf9058},
                                         {1, 0xf0dcc0}})}};
}

PlanetSettings ice() {
    return {.name = "Frost",
            .radius = 64,
            .layers = {{.name = "ridges",
                        .kind = LayerKind::ridged,
                        .seed = 1,
                        .strength = 0.012,
                        .octaves = 7,
                        .frequency = 1.3,
                        .ground_level = 0.6,
                        .ridge_weight = 1.4}},
            .color = {.gradient =
                          stops({{0, 0xd5e2ea}, {0.35, 0xa9c6d8}, {0.7, 0x5f8fb5}, {1, 0xeef6fa}}),
                      .roughness = 0.55}};
}

struct Preset {
    std::string_view name;
    PlanetSettings (*make)();
};

constexpr std::array presets{Preset{"earth", earth}, Preset{"desert", desert}, Preset{"moon", moon},
                             Preset{"ice", ice}};

}  // namespace

std::vector<std::string> preset_names() {
    std::vector<std::string> names;
    names.reserve(presets.size());
    for (const Preset& preset : presets) names.emplace_back(preset.name);
    return names;
}

PlanetSettings make_preset(std::string_view name, std::int64_t seed) {
    for (const Preset& preset : presets) {
        if (preset.name != name) continue;
        PlanetSettings settings = preset.make();
        settings.seed = seed;
        return settings;
    }
    throw InputError(
        fmt::format("there is no preset {}; {}", quote(name), suggest(name, preset_names())));
}

}  // namespace nebula
