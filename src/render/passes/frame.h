#pragma once

#include <optional>

#include "render/gl/programs.h"
#include "render/quality.h"
#include "render/view.h"

namespace nebula {

/// What the scene is drawn into, before the film.
struct SceneTargets {
    explicit SceneTargets(const glm::ivec2& size);

    gl::Texture surface;           ///< See shaders/surface.glsl.
    gl::Texture light;             ///< Linear, premultiplied by coverage.
    gl::Texture depth;             ///< The near distance over the depth, and 0 for the sky.
    gl::Framebuffer unlit;         ///< Surface and depth.
    gl::Framebuffer glowing;       ///< All three.
    gl::Framebuffer depth_tested;  ///< Light, tested against depth.
    gl::Framebuffer shells;        ///< Light alone, so that the others can be read.

    /// For a copy of the light, where the driver cannot blend by a second output.
    std::optional<gl::Canvas> behind;
};

/// What every pass needs to draw one sample of a view.
struct Frame {
    const View& view;
    Camera camera;  ///< The view's, with as many pixels as are being drawn to.
    const QualityLevel& quality;
    gl::Programs& programs;
    const SceneTargets& targets;
    const gl::Texture& noise;
    double near = 1;       ///< Nothing closer is drawn.
    Vec2f jitter{0};       ///< Where in its pixel the sample is, from the center.
    double sharpness = 0;  ///< Mipmap levels to go finer, where several samples will be averaged.

    /// Sets the uniforms of shaders/camera.glsl, for lengths in this unit, and binds the noise and
    /// the scene's textures.
    void aim(gl::Program& program, double unit) const;

    /// Runs the program in use on the pixels that a sphere may cover.
    void fill_sphere(const Vec3& center, double radius, double margin_pixels = 1) const;
};

/// Sets the uniforms of shaders/frame.glsl, for a frame with this origin, axes and unit of length.
void place_frame(gl::Program& program, const Frame& frame, const Vec3& origin,
                 const glm::dmat3& axes, double unit);

}  // namespace nebula
