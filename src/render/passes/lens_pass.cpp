#include "render/passes/lens_pass.h"

#include <ranges>

namespace nebula {

namespace {

void set_neighbors(gl::Program& program, const Camera& camera, std::span<const ReadyBody> bodies) {
    const DrawnBody& hole = *bodies.back().body;
    std::vector<glm::vec4> cones;
    std::vector<Vec3f> depths;
    for (const ReadyBody& ready :
         bodies | std::views::reverse | std::views::drop(1) | std::views::take(8)) {
        const DrawnBody& body = *ready.body;
        const Vec3 toward = (body.position - camera.position) * hole.axes;
        const double reach =
            body.radius * (body.glow == Glow::none ? 1.02 * reach_of(*body.surface) : 3);
        cones.emplace_back(normalize(toward), reach / length(toward));
        depths.emplace_back(
            Vec3(length(toward) - distance(hole.position, camera.position), body.radius, 0) /
            hole.radius);
    }
    program.set("neighbor_count", static_cast<int>(cones.size()));
    program.set("neighbor_cones", cones);
    program.set("neighbor_depths", depths);
}

}  // namespace

void LensPass::draw(const Frame& frame, const SkyPass& sky, std::span<const ReadyBody> bodies) {
    const DrawnBody& hole = *bodies.back().body;
    const glm::ivec2 size = frame.targets.light.size();
    if (!unbent_ || unbent_->texture.size() != size) unbent_.emplace(GL_RGBA16F, size);
    // Mesa 22's glBlitFramebuffer can return what the scene held before it was cleared.
    unbent_->framebuffer.bind();
    frame.programs.use("copy.frag").set("source", frame.targets.light);
    frame.programs.fill();

    frame.targets.shells.bind();
    gl::Program& program = sky.use(frame, "black_hole.frag", {{"DISK", hole.disk_radius > 3}});
    place_frame(program, frame, hole.position, hole.axes, hole.radius);
    program.set("rank", static_cast<int>(bodies.size()));
    set_neighbors(program, frame.camera, bodies);
    program.set("unbent", unbent_->texture);
    program.set("reach", lens_reach(hole));
    program.set("disk_radius", hole.disk_radius);
    program.set("disk_color", to_linear(hole.color));
    program.set("disk_clock", std::fmod(hole.days * 8, 1));
    frame.fill_sphere(hole.position, hole.radius * lens_reach(hole));
}

}  // namespace nebula
