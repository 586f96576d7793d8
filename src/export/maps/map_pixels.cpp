#include "export/maps/map_pixels.h"

#include <algorithm>

#include <fmt/core.h>

#include "planet/shape/survey.h"

namespace nebula {
namespace {

constexpr std::array<std::uint32_t, biome_names.size()> biome_colors{
    0x9a9186, 0x2b5d9c, 0xbfdcec, 0xffffff, 0x9fa58c, 0x3e6b5c, 0x3f8f3c, 0x145c1e,
    0xb0bf58, 0xe6c477, 0x6e625a, 0xf5e8b0, 0xe8490f, 0x4a90d0, 0x2f6fe0};

/// Far apart for neighbors, and different for each of the 64.
Color band_color(std::size_t band) {
    const auto n = static_cast<std::uint32_t>(band);
    return color_of((96 + n * 67 % 150) << 16U | (200 - n * 41 % 140) << 8U | (80 + n * 97 % 160));
}

}  // namespace

MapPixels::MapPixels(const Planet& planet, const MapOptions& options)
    : planet_(planet),
      float_heights_(options.height_encoding != MapEncoding::png16),
      green_(options.green_down ? -1 : 1),
      zones_(planet.settings()),
      themes_(planet.shape()) {
    const PlanetSettings& settings = planet.settings();
    if (settings.clouds && std::ranges::count(options.maps, MapKind::clouds) > 0) {
        clouds_.emplace(*settings.clouds, static_cast<std::uint64_t>(settings.seed),
                        planet.shape().climate());
    }
}

std::size_t MapPixels::channels(MapKind kind) {
    using enum MapKind;
    return kind == height || kind == roughness || kind == occlusion || kind == clouds ||
                   kind == rivers || kind == lakes || kind == coasts
               ? 1
               : 3;
}

Vec3f MapPixels::pixel(MapKind kind, const SurfaceGrid& grid, std::size_t at) const {
    switch (kind) {
        case MapKind::height:
            return Vec3f(float_heights_
                             ? static_cast<float>(grid.true_ground(at) * planet_.settings().radius)
                             : normalized_height(grid.true_ground(at)));
        case MapKind::normal:
            return grid.on_the_page(at, grid.normal(at)) * Vec3f(1, green_, 1) * 0.5F + 0.5F;
        case MapKind::roughness:
            return Vec3f(grid.material(at).roughness);
        case MapKind::occlusion:
            return Vec3f(grid.material(at).occlusion);
        case MapKind::emission:
            return grid.material(at).glow.rgb;
        case MapKind::rivers:
            return Vec3f(planet_.shape().is_sea(grid.ground(at)) ? 0 : grid.river_share(at));
        case MapKind::lakes:
            return Vec3f(grid.lake_share(at));
        case MapKind::coasts:
            return Vec3f(planet_.shape().is_sea(grid.ground(at)) ? 0 : 1);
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
    if (kind == MapKind::relief || (kind >= MapKind::plates && kind <= MapKind::precipitation)) {
        std::vector<Vec3f> colors(values.size() / 3);
        // From plates on, both are in the same order.
        const int theme = kind == MapKind::relief
                              ? 0
                              : 1 + static_cast<int>(kind) - static_cast<int>(MapKind::plates);
        themes_.color_row(static_cast<MapTheme>(theme), grid, row, colors);
        for (std::size_t i = 0; i < colors.size(); ++i)
            std::copy_n(&colors[i].x, 3, &values[3 * i]);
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
