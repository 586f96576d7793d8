#pragma once

#include "export/maps/maps.h"

namespace nebula {

/// What one run of write_maps() found and wrote.
struct MapRun {
    std::array<std::size_t, 2> size{};  ///< Of a map, or of each face.
    Vec2f range{0};                     ///< The lowest and highest ground, in radii.
    std::vector<std::pair<std::string, Color>> biomes;
    std::vector<std::pair<std::string, MapKind>> files;
};

/// The text for maps.json. What the file at `path` says of maps that this run left alone is kept.
std::string describe_maps(const Planet& planet, const MapOptions& options, const MapRun& run,
                          const std::filesystem::path& path);

}  // namespace nebula
