#pragma once

#include "web/core/controls/shapes.h"
#include "workbench/live_picture.h"

namespace nebula::web {

/// All that lies over the picture but words of its own: sketches, arrows and handles.
Shapes picture_overlay(const Workbench& bench, const LivePicture::Overlay& overlay);

/// Nothing for a direction that is out of sight.
using PlaceDirections = std::function<std::vector<std::optional<Vec2>>(std::span<const Vec3>)>;
/// Lines are broken at a stretch that is longer than `longest`, as across a map's seam.
void draw_sculpting(Shapes& shapes, const SculptOverlay& overlay, const PlaceDirections& place,
                    double longest);

}  // namespace nebula::web
