#pragma once

#include <optional>

#include "render/gl_objects.h"
#include "render/view.h"

namespace nebula {

/// What the programs that draw a body's ground, clouds and rings all need to know: where it is,
/// what lights it, and what shades it. shaders/body_frame.glsl is the other half.
class BodyFrame {
public:
    BodyFrame(const View& view, const DrawnBody& body);

    /// How large its radius looks, in pixels.
    double pixel_radius() const { return view_.camera.focal_length() * body_.radius / distance_; }

    /// Whether anything within so many radii of its center can be in the picture.
    bool is_in_sight(double radii) const;

    /// Bakes the clouds and rings, which shade the ground as well as being drawn.
    void bake_shells();
    const DrawnBody& body() const { return body_; }

    /// Sets the uniforms, and binds texture units 4 and 5.
    void apply(const gl::Program& program) const;

private:
    void apply_lights(const gl::Program& program) const;
    void apply_occluders(const gl::Program& program, const Vec3& to_light) const;

    const View& view_;
    const DrawnBody& body_;
    Vec3 center_;  ///< In the camera's axes.
    double distance_;
    std::optional<gl::Handle> clouds_;
    std::optional<gl::Handle> rings_;
};

}  // namespace nebula
