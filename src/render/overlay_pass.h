#pragma once

#include "render/gl_objects.h"
#include "render/view.h"

namespace nebula {

/// Draws what is flat on the screen: far stars, dots, coronas and paths. All are projected in
/// doubles before they reach the GPU, and are hidden by the bodies in front of them.
class OverlayPass {
public:
    OverlayPass();
    void draw(const View& view) const;

private:
    void draw_sprites(const View& view) const;
    void draw_path(const Camera& camera, const DrawnPath& path) const;

    gl::Program sprites_;
    gl::Program lines_;
};

}  // namespace nebula
