#include "bake/maps/map_themes.h"

#include <glm/trigonometric.hpp>

#include "bake/maps/map_layouts.h"
#include "core/math/hash.h"
#include "core/math/places.h"
#include "planet/geography/geography.h"
#include "planet/geography/water/river_network.h"

namespace nebula {

MapThemes::MapThemes(const Shape& shape) : shape_(shape) {
    if (const Geography* geography = shape.geography()) {
        const World& world = geography->world();
        basins_ = basin_ends(world.waters, world.heights, world.sea_level);
    }
}

Vec3f MapThemes::color_for(std::size_t number) {
    const auto turn = static_cast<float>(std::fmod(0.381966 * static_cast<double>(number), 1));
    const Vec3f hue = glm::cos(static_cast<float>(2 * pi) * (turn - Vec3f(0, 1, 2) / 3.0F));
    return Vec3f(0.8F - 0.06F * static_cast<float>(number % 3)) + 0.17F * hue;
}

Vec3f MapThemes::height_tint(float ground) const {
    static const Gradient land{{0, color_of(0x8fb583)},
                               {0.12, color_of(0xb9c995)},
                               {0.3, color_of(0xe3d6a2)},
                               {0.6, color_of(0xbf9c78)},
                               {1, color_of(0xf2efea)}};
    // Most of a real continent is low.
    static const Gradient continent{{0, color_of(0x7fae7c)},    {0.035, color_of(0x9cc088)},
                                    {0.09, color_of(0xc5d09a)}, {0.18, color_of(0xe0d4a0)},
                                    {0.35, color_of(0xcba77a)}, {0.58, color_of(0xab8e80)},
                                    {0.85, color_of(0xf4f2ef)}};
    static const Gradient sea{
        {0, color_of(0xc2e2f0)}, {0.2, color_of(0x96c3e0)}, {1, color_of(0x5286b8)}};
    static const Gradient ocean{{0, color_of(0xcfe8f2)},
                                {0.03, color_of(0xb6daee)},
                                {0.3, color_of(0x9cc8e6)},
                                {0.6, color_of(0x6c9fd0)},
                                {1, color_of(0x3b66a0)}};
    const bool is_real = shape_.geography() != nullptr;
    return (shape_.is_sea(ground)
                ? color_at(is_real ? ocean : sea, Blend::smooth, shape_.depth_share(ground))
                : color_at(is_real ? continent : land, Blend::smooth, shape_.height_share(ground)))
        .rgb;
}

const Gradient& MapThemes::temperature_colors() {
    static const Gradient colors{{-40, color_of(0x5b4a9e)}, {-20, color_of(0x5f8fcb)},
                                 {-10, color_of(0x9cc8e4)}, {0, color_of(0xe6f1f0)},
                                 {10, color_of(0xf7eaa4)},  {20, color_of(0xf5b566)},
                                 {30, color_of(0xd9583b)},  {45, color_of(0x7d1c2a)}};
    return colors;
}

const Gradient& MapThemes::precipitation_colors() {
    static const Gradient colors{{0, color_of(0xd9b37c)},    {250, color_of(0xf0e2b0)},
                                 {500, color_of(0xd5e3a4)},  {1000, color_of(0x8ccaa0)},
                                 {1500, color_of(0x56adb5)}, {2000, color_of(0x3d86b8)},
                                 {3000, color_of(0x35499a)}};
    return colors;
}

Vec3f MapThemes::climate_color(MapTheme theme, const Vec3f& direction, float ground) const {
    const Vec2 place = place_of_direction(direction);
    const SeasonalClimate& climate = *shape_.climate();
    if (theme == MapTheme::koppen)
        return color_of(
                   shape_.is_sea(ground)
                       ? 0xffffff
                       : koppen_class(climate.year_at(place, shape_.altitude(ground)), place.y > 0)
                             .color)
            .rgb;
    const auto year = climate.summary_at(place, shape_.altitude(ground));
    return (theme == MapTheme::temperature
                ? color_at(temperature_colors(), Blend::smooth, year.mean)
                : color_at(precipitation_colors(), Blend::smooth, year.rain))
        .rgb;
}

float MapThemes::shading(const SurfaceGrid& grid, std::size_t at) const {
    const Vec3f normal = grid.on_the_page(at, grid.ground_normal(at));
    float toward_light = (normal.y - normal.x) * (shape_.is_sea(grid.ground(at)) ? 0.4F : 1.3F);
    if (const Geography* geography = shape_.geography()) {
        // From pixel to pixel true slopes are the gentler the wider the pixels, so mapmakers raise
        // them.
        const float meters = 1000 * earth_km;
        toward_light *= 1.5F * std::sqrt(1 + grid.footprint() * meters / 130) /
                        (geography->height_of(meters) * normal.z);
    }
    return 0.93F + 0.5F * toward_light / (1 + std::abs(toward_light));
}

void MapThemes::color_row(MapTheme theme, const SurfaceGrid& grid, std::size_t row,
                          std::span<Vec3f> colors) const {
    const std::size_t first = grid.index(0, row);
    if (theme >= MapTheme::koppen && shape_.climate()) {
        for (std::size_t i = 0; i < colors.size(); ++i)
            colors[i] = climate_color(theme, grid.directions()[first + i], grid.ground(first + i));
        return;
    }
    const Geography* geography = shape_.geography();
    const bool divided =
        geography != nullptr &&
        (theme == MapTheme::basins || (theme == MapTheme::plates && geography->has_plates()));
    const auto spots =
        divided ? geography->spots_at(std::span(grid.directions()).subspan(first, colors.size()))
                : std::vector<WorldGrid::Spot>();
    for (std::size_t i = 0; i < colors.size(); ++i) {
        const std::size_t at = first + i;
        const bool is_sea = shape_.is_sea(grid.surface(at));
        Vec3f color = height_tint(grid.ground(at));
        if (divided && theme == MapTheme::plates) {
            color =
                glm::mix(color_for(geography->plate_at(spots[i])), Vec3f(1), is_sea ? 0.15F : 0.6F);
        } else if (divided && !is_sea) {
            const Node end = basins_[spots[i].nearest()];
            const bool is_large =
                end != no_node && geography->world().waters.basins_km2[end] > 30000;
            color = is_large ? color_for(mix(end) % 1009) * 1.1F : Vec3f(0.9F, 0.89F, 0.85F);
        }
        color *= shading(grid, at);
        if (!is_sea && theme != MapTheme::plates) {
            color = glm::mix(color, color_of(0x3a78b8).rgb, grid.river_share(at));
            color = glm::mix(color, color_of(0x8dbfe2).rgb, grid.lake_share(at));
        }
        colors[i] = color;
    }
}

Image draw_map(const Planet& planet, MapTheme theme, std::size_t width, const Progress& progress) {
    const SurfaceGrid::Layout layout = equirectangular_layout(width);
    const MapThemes themes(planet.shape());
    Image image(layout.width, layout.height);
    parallel_for(layout.height, 16, progress, [&](std::size_t begin, std::size_t end) {
        const SurfaceGrid grid(planet, layout, begin, end, false);
        std::vector<Vec3f> colors(width);
        for (std::size_t row = begin; row < end; ++row) {
            themes.color_row(theme, grid, row, colors);
            for (std::size_t column = 0; column < width; ++column)
                image.set(column, row, colors[column]);
        }
    });
    return image;
}

}  // namespace nebula
