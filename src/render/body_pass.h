#pragma once

#include "core/progress.h"
#include "render/gl_objects.h"
#include "render/view.h"

namespace nebula {

/// Draws the solid bodies, each baked at the detail that its size on screen calls for.
class BodyPass {
public:
    BodyPass();
    void draw(const View& view, const Progress& progress) const;

private:
    void draw_body(const View& view, const DrawnBody& body, const Progress& progress) const;

    gl::Program program_;
};

}  // namespace nebula
