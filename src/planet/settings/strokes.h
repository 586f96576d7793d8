#pragma once

#include <optional>
#include <string>

#include "planet/settings/feature_settings.h"

namespace nebula {

enum class BrushTool { raise, lower, smooth, paint, land, sea };

Names brush_tool_names();

/// One line of [brush] strokes. Lengths are in radii.
struct Stroke {
    BrushTool tool = BrushTool::raise;
    double size = 0.05;
    double strength = 1;  ///< A height for raise and lower, and a share for smooth and paint.
    Color color;
    PlaceList places;
};

/// `radius` is the planet's, in meters. Throws InputError.
Stroke parse_stroke(std::string_view text, double radius);

/// With no more digits than its size calls for. With a `radius` above 0, lengths get units.
std::string stroke_text(const Stroke& stroke, double radius);

/// To within a thousandth or so of a size in radii.
Vec2 rounded_place(const Vec2& place, double size);

/// Why no great circles can join these places, if none can.
std::optional<std::string> path_fault(const PlaceList& places);

}  // namespace nebula
