#include "geography/worlds.h"

#include "scene/pictures/bitmap_file.h"

namespace nebula::test {

PlanetSettings earth_settings(std::size_t turn) {
    auto map = std::make_shared<Bitmap>(
        read_bitmap(disk_sources(), source_path("examples/solar/earth-elevation.png"), 1));
    for (std::size_t row = 0; row < map->height; ++row) {
        const std::span values = std::span(map->values).subspan(row * map->width, map->width);
        std::ranges::rotate(values, values.end() - static_cast<std::ptrdiff_t>(turn));
    }
    return {.radius = 6371000,
            .geography = GeographySettings{.image = "earth", .loaded_image = map},
            .climate = ClimateKeys{}};
}

}  // namespace nebula::test
