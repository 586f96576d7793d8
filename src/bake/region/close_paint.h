#pragma once

#include "bake/region/ground_layers.h"
#include "bake/textures/noise_waves.h"
#include "bake/textures/surface_grid.h"

namespace nebula {

struct CloseLook {
    Color color;  ///< Of the ground, or of the water over it.
    Color glow;
    std::array<float, layer_count> layers{};  ///< They add up to 1.
    float water = 0;                          ///< The share that is open water.
    float ice = 0;                            ///< The share that is water, and frozen.
};

/// Adds to a planet's paint what the renderer's shaders/close add from near by: the season's snow,
/// the floor of the woods, the grain of rock and the sea over its floor.
class ClosePaint {
public:
    /// `season` is the share of the year that has gone.
    ClosePaint(const Planet& planet, const NoiseWaves& noise, double season);

    /// Of a grid that is drained. `canopy` is how far the woods are painted in place of their
    /// floor.
    std::vector<CloseLook> row(const SurfaceGrid& grid, std::size_t row, std::size_t width,
                               float canopy) const;

private:
    /// As felt_weather(), at the sea's level.
    Vec2f weather_at(const Vec3& up) const;
    void add_grain(CloseLook& look, const Vec3& meters, double footprint, float trees) const;
    void add_sea(CloseLook& look, float ground, float north) const;

    const Planet& planet_;
    const NoiseWaves& noise_;
    double season_;
};

}  // namespace nebula
