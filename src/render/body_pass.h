#pragma once

#include <vector>

#include "core/progress.h"
#include "render/body_frame.h"

namespace nebula {

/// Draws the bodies, each baked at the detail that its size on screen calls for.
class BodyPass {
public:
    /// The view must outlive it.
    explicit BodyPass(const View& view);

    void draw_ground(const Progress& progress);

    /// Clouds and rings let things through, so they come after all else.
    void draw_shells() const;

private:
    void draw_ground(const BodyFrame& frame, const Progress& progress) const;

    std::vector<BodyFrame> frames_;  ///< Of the bodies in sight, farthest first.
    gl::Program ground_;
    gl::Program clouds_;
    gl::Program rings_;
};

}  // namespace nebula
