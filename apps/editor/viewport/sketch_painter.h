#pragma once

#include <QPainter>

#include "editing/study/sketch.h"
#include "flight/gizmo.h"

namespace nebula::editor {

void paint_sketch(QPainter& painter, const Sketch& sketch, const Projection& projection);

}  // namespace nebula::editor
