#pragma once

#include "core/color.h"
#include "core/math/curve.h"

/// Adding and moving the stops of a gradient and the points of a curve. Each is rounded to what a
/// person would type.
namespace nebula {

/// The position is brought between 0 and 1.
Gradient with_stop(Gradient gradient, double position, const Color& color);

/// The lowest and the highest that a curve's plot shows.
Vec2 plotted_heights(const Curve& curve);
/// `share` is of the plot, from its bottom left corner.
Vec2 plotted_point(const Vec2& share, const Vec2& heights);

/// Returns its place in the curve, or nothing if another is in its way.
std::optional<std::size_t> insert_point(Curve& curve, const Vec2& point);
/// It does not pass its neighbors, and the ends move only up and down.
void move_point(Curve& curve, std::size_t index, const Vec2& to);
/// The ends stay. Returns whether it went.
bool remove_point(Curve& curve, std::size_t index);

}  // namespace nebula
