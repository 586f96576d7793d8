#pragma once

#include <QPainter>

#include "editing/view/pointer.h"

/// What can be grabbed in the picture. `scale` is the picture's pixels to one of the painter's.
namespace nebula::editor {

void paint_arrow(QPainter& painter, const VelocityArrow& arrow, double scale);
void paint_arrow(QPainter& painter, const QLineF& shaft, const QColor& color);
void paint_gizmo(QPainter& painter, const Gizmo& gizmo, const PlannerSettings& settings,
                 double scale);

/// Gives the painter's points for directions on a planet, and nothing for those that are hidden.
using PlaceDirections = std::function<std::vector<std::optional<QPointF>>(std::span<const Vec3>)>;

/// Lines are broken where a step is longer than `longest`, as at the edge of a map.
void paint_overlay(QPainter& painter, const SculptOverlay& overlay, const PlaceDirections& place,
                   double longest);

}  // namespace nebula::editor
