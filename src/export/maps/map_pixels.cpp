#include "export/maps/map_pixels.h"

#include <algorithm>

#include <fmt/core.h>

#include "planet/shape/survey.h"

namespace nebula {
namespace {

constexpr std::array<std::uint32_t, biome_names.size()> biome_colors{
    0x9a9186, 0x2b5d9c, 0xbfdcec, 0xffffff, 0x9fa58c, 0x3e6b5c, 0x3f8f3c,
    0x145c1e, 0xb0bf58, 0xe6c477, 0x6e625a, 0xf5e8b0, 0xe8490f};

/// Far apart for neighbors, and different for each of the 64.
Color band_color(std::size_t band) {
    const auto n = static_cast<std::uint32_t>(band);
    return color_of((96 + n * 67 % 150) << 16U | (200 - n * 41 % 140) << 8U | (80 + n * 97 % 160));
}

/// In the picture's own frame: right, up, and out.
Vec3f on_the_page(const SurfaceGrid& grid, std::size_t at, const Vec3f& normal) {
    const Vec3f& out = grid.directions()[at];
    const Vec3f right = grid.rightward(at);
    return {dot(normal, right), dot(normal, cross(out, right)), dot(normal, out)};
}

}  // namespace

MapPixels::MapPixels(const Planet& planet, const MapOptions& options)
    : planet_(planet),
      float_heights_(options.height_encoding != MapEncoding::png16),
      green_(options.green_down ? -1 : 1),
      zones_(planet.settings()) {
    const PlanetSettings& settings = planet.settings();
    if (settings.clouds && std::ranges::count(options.maps, MapKind::clouds) > 0) {
        clouds_.emplace(*settings.clouds, static_cast<std::uint64_t>(settings.seed));
    }
}

std::size_t MapPixels::channels(MapKind kind) {
    using enum MapKind;
    return kind == height || kind == roughness || kind == occlusion || kind == clouds ? 1 : 3;
}

/// An atlas's tints by height and depth, lit from the upper left.
Vec3f MapPixels::shaded_relief(const SurfaceGrid& grid, std::size_t at) const {
    static const Gradient land{{0, color_of(0x8fb583)},
                               {0.12, color_of(0xb9c995)},
                               {0.3, color_of(0xe3d6a2)},
                               {0.6, color_of(0xbf9c78)},
                               {1, color_of(0xf2efea)}};
    static const Gradient sea{
        {0, color_of(0xc2e2f0)}, {0.2, color_of(0x96c3e0)}, {1, color_of(0x5286b8)}};
    const Shape& shape = planet_.shape();
    const float ground = grid.ground(at);
    const bool wet = shape.is_sea(ground);
    const Color tint = wet ? color_at(sea, Blend::smooth, shape.depth_share(ground))
                           : color_at(land, Blend::smooth, shape.height_share(ground));
    const Vec3f normal = on_the_page(grid, at, grid.ground_normal(at));
    const float toward_light = (normal.y - normal.x) * (wet ? 0.4F : 1.3F);
    return tint.rgb * (0.93F + 0.5F * toward_light / (1 + std::abs(toward_light)));
}

Vec3f MapPixels::pixel(MapKind kind, const SurfaceGrid& grid, std::size_t at) const {
    switch (kind) {
        case MapKind::height:
            return Vec3f(float_heights_
                             ? static_cast<float>(grid.ground(at) * planet_.settings().radius)
                             : normalized_height(grid.ground(at)));
        case MapKind::normal:
            return on_the_page(grid, at, grid.normal(at)) * Vec3f(1, green_, 1) * 0.5F + 0.5F;
        case MapKind::roughness:
            return Vec3f(grid.material(at).roughness);
        case MapKind::occlusion:
            return Vec3f(grid.material(at).occlusion);
        case MapKind::emission:
            return grid.material(at).glow.rgb;
        case MapKind::relief:
            return shaded_relief(grid, at);
        case MapKind::biome: {
            const Material& material = grid.material(at);
            const bool banded =
                material.biome == Biome::land && !planet_.settings().color.biomes.empty();
            return (banded ? band_color(material.band)
                           : color_of(biome_colors[static_cast<std::size_t>(material.biome)]))
                .rgb;
        }
        default:
            return grid.material(at).color.rgb;
    }
}

void MapPixels::fill_row(MapKind kind, const SurfaceGrid& grid, std::size_t row,
                         std::span<float> values) const {
    const std::size_t first = grid.index(0, row);
    if (kind == MapKind::clouds) {
        std::ranges::fill(values, 0);
        if (clouds_)
            clouds_->opacity(std::span(grid.directions()).subspan(first, values.size()), values);
        return;
    }
    if (kind == MapKind::zones) {
        for_batches(std::span(grid.directions()).subspan(first, values.size() / 3),
                    [&](std::size_t start, const PointBatch& points) {
                        const auto zones = zones_.at(points);
                        for (std::size_t i = 0; i < points.count; ++i) {
                            const Vec3f color = color_of(zone_colors.at(zones[i] - 1U)).rgb;
                            std::copy_n(&color.x, 3, &values[3 * (start + i)]);
                        }
                    });
        return;
    }
    const std::size_t count = channels(kind);
    for (std::size_t column = 0; column * count < values.size(); ++column) {
        const Vec3f value = pixel(kind, grid, first + column);
        std::copy_n(&value.x, count, &values[column * count]);
    }
}

std::vector<std::pair<std::string, Color>> MapPixels::legend() const {
    std::vector<std::pair<std::string, Color>> entries;
    const std::size_t bands = planet_.settings().color.biomes.size();
    entries.reserve(biome_names.size() + bands);
    for (std::size_t i = 0; i < biome_names.size(); ++i)
        entries.emplace_back(biome_names[i], color_of(biome_colors[i]));
    for (std::size_t band = 0; band < bands; ++band)
        entries.emplace_back(fmt::format("biome {}", band), band_color(band));
    return entries;
}

}  // namespace nebula
