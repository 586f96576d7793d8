#include "render/passes/frame.h"

#include <glm/trigonometric.hpp>

namespace nebula {
namespace {

gl::Texture unfiltered(GLenum format, const glm::ivec2& size, const gl::Texels& kind) {
    gl::Texture texture(GL_TEXTURE_2D, format, {size, 1}, kind);
    texture.set(GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    texture.set(GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

/// The slopes of the two lines from the eye that touch a circle.
Vec2 slopes_around(double across, double depth, double radius) {
    const double distance = std::hypot(across, depth);
    if (distance <= radius) return {-HUGE_VAL, HUGE_VAL};
    const double middle = std::atan2(across, depth);
    const double half = std::asin(radius / distance);
    if (std::abs(middle) + half > pi) return {-HUGE_VAL, HUGE_VAL};
    return glm::tan(glm::clamp(Vec2(middle - half, middle + half), -pi / 2, pi / 2));
}

}  // namespace

SceneTargets::SceneTargets(const glm::ivec2& size)
    : surface(unfiltered(GL_RGBA32UI, size, {GL_RGBA_INTEGER, GL_UNSIGNED_INT})),
      light(GL_TEXTURE_2D, GL_RGBA16F, {size, 1}, {}),
      depth(unfiltered(GL_DEPTH_COMPONENT32F, size, {GL_DEPTH_COMPONENT, GL_FLOAT})),
      unlit({&surface}, &depth),
      glowing({&surface, &light}, &depth),
      depth_tested({&light}, &depth),
      shells({&light}) {
    if (!gl::has_dual_blending()) behind.emplace(GL_RGBA16F, size);
}

void Frame::aim(gl::Program& program, double unit) const {
    program.set("picture_size", Vec2f(camera.size()));
    program.set("focal_length", camera.focal_length());
    program.set("jitter", jitter);
    program.set("near", near / unit);
    program.set("sharpness", sharpness);
    program.set("noise_volume", noise);
    program.set("scene_depth", targets.depth);
    program.set("scene_surface", targets.surface);
}

void Frame::fill_sphere(const Vec3& center, double radius, double margin_pixels) const {
    const Vec3 seen = camera.to_view(center);
    const Vec2 across = slopes_around(seen.x, -seen.z, radius);
    const Vec2 up = slopes_around(seen.y, -seen.z, radius);
    const auto pixel = [&](const Vec2& slope, double margin) {
        return glm::ivec2(glm::clamp(slope * camera.focal_length() + camera.size() / 2.0 + margin,
                                     Vec2(0), camera.size()));
    };
    const glm::ivec2 low = pixel({across.x, up.x}, -margin_pixels);
    const glm::ivec2 high = pixel({across.y, up.y}, margin_pixels + 1);
    const gl::Enabled scissor(GL_SCISSOR_TEST);
    glScissor(low.x, low.y, high.x - low.x, high.y - low.y);
    programs.fill();
}

void place_frame(gl::Program& program, const Frame& frame, const Vec3& origin,
                 const glm::dmat3& axes, double unit) {
    const Camera& camera = frame.camera;
    const glm::dmat3 rotation = glm::transpose(camera.axes) * axes;
    const Vec3 center = camera.to_view(origin) / unit;
    const Vec3 eye = -center * rotation;
    // Rounded first, so that floats hold it exactly.
    const Vec3f anchor = length(eye) < 4 ? eye : Vec3(0);
    frame.aim(program, unit);
    program.set("rotation", glm::mat3(rotation));
    program.set("center", Vec3f(center));
    program.set("eye", Vec3f(eye));
    program.set("anchor", anchor);
    program.set("anchor_seen", Vec3f(center + rotation * Vec3(anchor)));
}

}  // namespace nebula
