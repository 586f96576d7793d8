#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bake/maps/map_layouts.h"
#include "core/output_set.h"
#include "core/work/progress.h"
#include "export/maps/map_file.h"
#include "planet/planet.h"

namespace nebula {

enum class MapKind {
    height,
    color,
    normal,
    roughness,
    occlusion,
    emission,
    clouds,
    biome,
    zones,
    relief,
    rivers,
    lakes,
    coasts,
    plates,
    basins,
    koppen,
    temperature,
    precipitation,
    rings,
    packed,
    gradient
};

/// In that order.
std::vector<std::string> map_names();

/// Whether a map of that kind would show anything.
bool has_map(const Planet& planet, MapKind kind);

/// All that says something about this planet, but for `packed` and `gradient`.
std::vector<MapKind> usual_maps(const Planet& planet);

inline constexpr std::size_t min_map_width = 8;
inline constexpr std::size_t max_map_width = 16384;

struct MapOptions {
    std::vector<MapKind> maps;
    bool cube = false;         ///< Six faces, instead of one equirectangular picture.
    std::size_t width = 2048;  ///< Of that picture, or of each face.
    MapEncoding height_encoding = MapEncoding::png16;
    bool green_down = false;         ///< In the normal map, as DirectX has it.
    std::size_t strip_width = 2048;  ///< Of the gradient and the rings.
    std::optional<Region> region;    ///< In place of the whole planet.
};

/// Writes the maps and maps.json into an existing folder, a strip at a time.
void write_maps(const Planet& planet, const MapOptions& options,
                const std::filesystem::path& folder, OutputSet& files,
                const Progress& progress = {});

}  // namespace nebula
