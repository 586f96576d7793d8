#include "render/passes/explosion_pass.h"

namespace nebula {

void draw_explosion(const Frame& frame, const DrawnExplosion& explosion) {
    constexpr double reach = 10;  // Of the ring at its end, in radii.
    const Camera& camera = frame.camera;
    if (!camera.sees(camera.to_view(explosion.position), reach * explosion.radius)) return;
    const Vec3 z = normalize(explosion.axis);
    const Vec3 x = normalize(cross(std::abs(z.z) < 0.9 ? Vec3(0, 0, 1) : Vec3(1, 0, 0), z));
    const glm::dmat3 axes(x, cross(z, x), z);
    const Light light = lights_near(frame.view, explosion.position).front();
    gl::Program& program =
        frame.programs.use("explosion.frag", {{"STEPS", frame.quality.fine ? 28 : 10}});
    place_frame(program, frame, explosion.position, axes, explosion.radius);
    program.set("rank", -1);
    program.set("age", explosion.age);
    program.set("phase", explosion.seed % 701 / 100.0);
    program.set("to_light", Vec3f(normalize(light.position - explosion.position) * axes));
    program.set("light_color", light.color);
    const gl::Blending blending(GL_ONE_MINUS_SRC_ALPHA);
    frame.fill_sphere(explosion.position, reach * explosion.radius);
}

}  // namespace nebula
