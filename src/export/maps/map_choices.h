#pragma once

#include <set>

#include "core/fields/fields.h"
#include "export/maps/maps.h"

namespace nebula {

/// What the editor asks before it exports maps. The help for each is in map_choices_table().
struct MapChoices {
    enum class Layout { equirectangular, cube };
    enum class HeightFormat { png, exr, r32 };

    Layout layout = Layout::equirectangular;
    std::int64_t width = 2048;
    HeightFormat height_format = HeightFormat::png;
    bool green_down = false;
    std::set<MapKind> maps;

    /// Throws InputError if no map is chosen.
    MapOptions options() const;
};

/// It has a switch for each kind of map.
const Table& map_choices_table();

}  // namespace nebula
