#pragma once

#include <optional>

#include "bake/maps/map_themes.h"
#include "export/maps/maps.h"
#include "planet/paint/clouds.h"
#include "population/zones.h"

namespace nebula {

inline constexpr std::array<std::uint32_t, 3> zone_colors{0x3f9b4b, 0xe0803c, 0x8fa8d8};

/// What each kind of map shows at each pixel.
class MapPixels {
public:
    MapPixels(const Planet& planet, const MapOptions& options);

    static std::size_t channels(MapKind kind);

    /// Black and white in a 16-bit height map, as fractions of the radius.
    void set_height_range(const Vec2f& range) { range_ = range; }
    float normalized_height(float ground) const {
        return range_.x < range_.y ? (ground - range_.x) / (range_.y - range_.x) : 0;
    }

    /// `values` has room for every channel of the row.
    void fill_row(MapKind kind, const SurfaceGrid& grid, std::size_t row,
                  std::span<float> values) const;

    /// The biome map's colors, by name.
    std::vector<std::pair<std::string, Color>> legend() const;

private:
    Vec3f pixel(MapKind kind, const SurfaceGrid& grid, std::size_t at) const;

    const Planet& planet_;
    bool float_heights_;
    float green_;  ///< 1 for up and -1 for down.
    Zones zones_;
    MapThemes themes_;
    std::optional<Clouds> clouds_;
    Vec2f range_{0};
};

}  // namespace nebula
