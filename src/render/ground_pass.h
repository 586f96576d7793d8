#pragma once

#include "render/body_frame.h"

namespace nebula {

/// Draws a body's tiles into the scene's surface and depth, and their glow into its light. Quick
/// ground writes no surface, so it must come first. Ground with no glow leaves the light as it is,
/// unless it may be drawn `over_light`.
void draw_ground(const BodyFrame& body, bool over_light);

/// The shadows that one body's ground casts on itself and its sea.
class ShadowMap {
public:
    explicit ShadowMap(int size);

    /// The result holds until the next call.
    CastShadows draw(const BodyFrame& body) const;

private:
    gl::Texture depth_;
    gl::Framebuffer framebuffer_;
};

}  // namespace nebula
