#pragma once

#include <QPainter>

#include "editing/view/pointer.h"

/// What can be grabbed in the picture. `scale` is the picture's pixels to one of the painter's.
namespace nebula::editor {

void paint_arrow(QPainter& painter, const VelocityArrow& arrow, double scale);
void paint_gizmo(QPainter& painter, const Gizmo& gizmo, const PlannerSettings& settings,
                 double scale);

}  // namespace nebula::editor
