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
                    .strength = 0.022,
                    .octaves = 9,
                    .frequency = 0.75,
                    .lacunarity = 2.1,
                    .persistence = 0.54,
                    .ground_level = 1.12},
                   {.name = "ranges",
                    .enabled = false,
                    .seed = 2,
                    .strength = 1.5,
                    .octaves = 3,
                    .frequency = 1.6,
                    .ground_level = 0.65,
                    .clamp = true,
                    .mask = "continents"},
                   {.name = "mountains",
                    .kind = LayerKind::ridged,
                    .seed = 3,
                    .strength = 1.6,
                    .octaves = 6,
                    .frequency = 6,
                    .lacunarity = 2.1,
                    .ridge_weight = 1.6,
                    .mask = "ranges"}},
        .ocean = Ocean{.coverage = 0.62},
        .color = {.gradient = stops({{0, 0xc9bb8a},
                                     {0.012, 0x6f8f3e},
                                     {0.09, 0x3d6b2c},
                                     {0.2, 0x5c7236},
                                     {0.32, 0x8c7f4e},
                                     {0.46, 0x6e5c47},
                                     {0.58, 0x8a837c},
                                     {0.68, 0xf2f4f7}}),
                  .sea = stops({{0, 0x45b0b4}, {0.05, 0x2280a6}, {0.2, 0x134b86}, {1, 0x081d4a}})}};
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

struct Preset {
    std::string_view name;
    PlanetSettings (*make)();
};

constexpr std::array presets{Preset{"earth", earth}, Preset{"moon", moon}};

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
