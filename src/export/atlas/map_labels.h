#pragma once

#include "export/atlas/drawing.h"
#include "export/atlas/gazetteer.h"
#include "export/atlas/map_view.h"

namespace nebula {

/// The colors of a style.
struct AtlasInks {
    std::uint32_t paper = 0xffffff;
    std::uint32_t text = 0x2b2b2b;
    std::uint32_t water = 0x2a66a8;
    std::uint32_t sea_text = 0x1c4a80;
    std::uint32_t range_text = 0x54351c;
};

/// As many of the names of these kinds as fit, none over another. `unit` is what a pixel of a map
/// of the usual width is here.
std::vector<Words> place_labels(const Shape& shape, const MapView& view,
                                std::span<const NamedPlace> places, std::span<const NameKind> kinds,
                                const AtlasInks& inks, double unit);

}  // namespace nebula
