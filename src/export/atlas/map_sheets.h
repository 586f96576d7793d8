#pragma once

#include "export/atlas/base_map.h"
#include "export/atlas/map_labels.h"

namespace nebula {

struct MapSheet {
    std::string name;  ///< Of its files.
    std::string title;
    Drawing drawing;
};

AtlasInks inks_of(AtlasStyle style);

/// Those maps that the planet has the makings of, each with its names, graticule, scale and legend.
std::vector<MapSheet> draw_sheets(const Planet& planet, const AtlasOptions& options,
                                  const std::vector<RiverLine>& rivers,
                                  std::span<const NamedPlace> places, const Progress& progress);

}  // namespace nebula
