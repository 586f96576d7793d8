#include "render/lens_pass.h"

#include "render/body_cache.h"

namespace nebula {

void LensPass::draw(const Frame& frame, const SkyPass& sky, const DrawnBody& hole, int rank) {
    const glm::ivec2 size = frame.targets.light.size();
    if (!unbent_ || unbent_->texture.size() != size) unbent_.emplace(GL_RGBA16F, size);
    unbent_->framebuffer.bind();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, frame.targets.shells.name());
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);

    frame.targets.shells.bind();
    gl::Program& program = sky.use(frame, "black_hole.frag", {{"DISK", hole.disk_radius > 3}});
    place_frame(program, frame, hole.position, hole.axes, hole.radius);
    program.set("rank", rank);
    program.set("unbent", unbent_->texture);
    program.set("reach", lens_reach(hole));
    program.set("disk_radius", hole.disk_radius);
    program.set("disk_color", to_linear(hole.color));
    program.set("disk_clock", std::fmod(hole.days * 8, 1));
    frame.fill_sphere(hole.position, hole.radius * lens_reach(hole));
}

}  // namespace nebula
