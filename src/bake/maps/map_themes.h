#pragma once

#include "bake/textures/surface_grid.h"
#include "core/image.h"
#include "planet/geography/world_grid.h"

namespace nebula {

enum class MapTheme { relief, plates, basins, koppen, temperature, precipitation };

/// Colors a map as an atlas would, in place of the planet's own paint.
class MapThemes {
public:
    /// It must outlive this.
    explicit MapThemes(const Shape& shape);

    /// For the pixels of a row of the grid, which need not be painted.
    void color_row(MapTheme theme, const SurfaceGrid& grid, std::size_t row,
                   std::span<Vec3f> colors) const;

    /// Tints by height and depth.
    Vec3f height_tint(float ground) const;

    /// About 1 on level ground, and more where it faces a light at the upper left.
    float shading(const SurfaceGrid& grid, std::size_t at) const;

    /// Positions are °C, and mm in a year.
    static const Gradient& temperature_colors();
    static const Gradient& precipitation_colors();

    /// Of a plate or a basin. Neighbors in number are far apart.
    static Vec3f color_for(std::size_t number);

private:
    Vec3f climate_color(MapTheme theme, const Vec3f& direction, float ground) const;

    const Shape& shape_;
    std::vector<Node> basins_;  ///< As basin_ends() gives them.
};

/// The whole planet, equirectangular.
Image draw_map(const Planet& planet, MapTheme theme, std::size_t width,
               const Progress& progress = {});

}  // namespace nebula
