#include "population/swatches.h"

#include <algorithm>

#include "core/math/hash.h"
#include "core/text.h"

namespace nebula {
namespace {

struct Swatch {
    Gradient gradient;
    Vec2 smoothness{0.05, 0.25};
    Vec2 emission{0};
    Vec2 metalness{0};
    bool night_only = false;
    std::array<std::shared_ptr<const Bitmap>, 2> maps;
};

Gradient spread(std::initializer_list<std::uint32_t> colors) {
    Gradient gradient;
    for (const std::uint32_t color : colors)
        gradient.push_back(
            {static_cast<double>(gradient.size()) / static_cast<double>(colors.size() - 1),
             color_of(color)});
    return gradient;
}

/// The second set is cooler: slate, stone and evergreens.
Swatch basic(BasicSwatch name, bool second) {
    using enum BasicSwatch;
    switch (name) {
        case roof:
            return second ? Swatch{spread({0x24407a, 0x35609e, 0x3d7f96}), {0.45, 0.65}}
                          : Swatch{spread({0x8f2f24, 0xc8402c, 0xdb6534, 0xb5482f, 0x7a4434}),
                                   {0.15, 0.4}};
        case bark:
            return {second ? spread({0x4a3222, 0x64452c}) : spread({0x63432a, 0x8a6238})};
        case leaves:
            return {second ? spread({0x14503a, 0x1f6b3c, 0x37843f})
                           : spread({0x2c7d2c, 0x3f9a30, 0x69ad2e, 0x4a9c34, 0x9db52c, 0xe0a22c})};
        case metal:
            return {second ? spread({0xe0b64e, 0xd8d4c8}) : spread({0x9aa2ab, 0xd0d4d8}),
                    {0.45, 0.65},
                    {0, 0},
                    {0.5, 0.8}};
        case window:
            return {second ? spread({0xffc060, 0xffdc9a}) : spread({0xff9a2e, 0xffc05a}),
                    {0.7, 0.85},
                    {0.45, 1},
                    {0, 0},
                    true};
        case rock:
            return {second ? spread({0x55524f, 0x76706a}) : spread({0x776c62, 0x968b80})};
        case snow:
            return {spread({0xeef3f8, 0xffffff})};
        default:
            return {second ? spread({0xb9b4aa, 0xdcd6c8, 0xc9ced6})
                           : spread({0xe9d3a0, 0xf5efe0, 0xf3ead2, 0xebc2a4, 0xcfdde6})};
    }
}

void override_range(Vec2& range, std::optional<double> low, std::optional<double> high) {
    range.x = low.value_or(std::min(range.x, high.value_or(1)));
    range.y = high.value_or(std::max(range.y, range.x));
}

Swatch swatch_of(const PopulationSettings& population, const std::string& name, std::size_t index,
                 SwatchSet set) {
    // A name of the planet's own looks in the second set as in the first, unless it is told
    // otherwise.
    const bool is_basic = index < basic_swatch_names.size();
    Swatch swatch = is_basic ? basic(static_cast<BasicSwatch>(index), set == SwatchSet::second)
                    : set == SwatchSet::second
                        ? swatch_of(population, name, index, SwatchSet::first)
                        : basic(BasicSwatch::wall, false);
    for (const SwatchSettings& own : population.swatches) {
        if (own.set != set || ascii_lowercase(trim(own.name)) != name) continue;
        swatch.gradient = own.gradient.value_or(swatch.gradient);
        override_range(swatch.smoothness, own.min_smoothness, own.max_smoothness);
        override_range(swatch.emission, own.min_emission, own.max_emission);
        override_range(swatch.metalness, own.min_metalness, own.max_metalness);
        swatch.night_only = own.night_only.value_or(swatch.night_only);
        swatch.maps = own.loaded_maps;
    }
    return swatch;
}

float share_across(std::size_t column, std::size_t width) {
    return width == 1 ? 0.5F : static_cast<float>(column) / static_cast<float>(width - 1);
}

}  // namespace

SwatchTables bake_swatches(const PopulationSettings& population) {
    const std::vector<std::string> names = swatch_names(population);
    SwatchTables tables{names.size(), static_cast<std::size_t>(population.color_width),
                        static_cast<std::size_t>(population.value_width)};
    for (std::size_t row = 0; row < 2 * names.size(); ++row) {
        const std::size_t index = row % names.size();
        const Swatch swatch =
            swatch_of(population, names[index], index, static_cast<SwatchSet>(row / names.size()));
        for (std::size_t column = 0; column < tables.color_width; ++column) {
            const Vec3f color =
                color_at(swatch.gradient, Blend::smooth, share_across(column, tables.color_width))
                    .rgb;
            tables.colors.emplace_back(to_byte(color.r), to_byte(color.g), to_byte(color.b), 255);
        }
        for (std::size_t column = 0; column < tables.value_width; ++column) {
            const auto within = [&](const Vec2& range) {
                return to_byte(static_cast<float>(
                    std::lerp(range.x, range.y, share_across(column, tables.value_width))));
            };
            tables.values.emplace_back(within(swatch.smoothness), within(swatch.emission),
                                       within(swatch.metalness), swatch.night_only ? 255 : 0);
        }
        tables.maps.push_back(swatch.maps);
    }
    return tables;
}

Vec2f swatch_columns(std::uint32_t prop_id) {
    const std::uint64_t bits = hash(prop_id, 2);
    return Vec2f(bits & 0xffffU, bits >> 48U) / 65536.0F;
}

}  // namespace nebula
