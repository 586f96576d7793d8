#pragma once

#include "bake/maps/outlines.h"
#include "export/atlas/drawing.h"
#include "export/atlas/map_view.h"

namespace nebula {

/// As many as suit the scale, each from a hair at its source to its width at the mouth.
std::vector<Strokes> river_strokes(const MapView& view, const std::vector<RiverLine>& rivers,
                                   const Ink& ink, double unit);

/// Arrows that follow the year's mean wind, and the warm, the cool and the other currents; the inks
/// are in that order. The shape must have a climate.
std::vector<Strokes> flow_strokes(const MapView& view, const Shape& shape,
                                  const std::array<Ink, 4>& inks, double unit);

}  // namespace nebula
