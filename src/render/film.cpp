#include "render/film.h"

namespace nebula {
namespace {

void bind_target(GLuint framebuffer, const Camera& camera) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, static_cast<GLsizei>(camera.width), static_cast<GLsizei>(camera.height));
}

}  // namespace

Film::Film(const glm::ivec2& size, const QualityLevel& quality) : developed_(GL_RGBA8, size) {
    glm::ivec2 level = glm::max(size / quality.bloom_divisor, 1);
    do {
        bloom_.emplace_back(GL_RGBA16F, level);
        level /= 2;
    } while (std::min(level.x, level.y) >= 5);
}

void Film::gather_bloom(const Frame& frame) const {
    const auto filter = [&](const gl::Texture& from, const gl::Canvas& to, double weight) {
        const bool first = &from == &frame.targets.light;
        to.framebuffer.bind();
        gl::Program& program = frame.programs.use("bloom.frag", {{"FIRST", first}});
        program.set("source", from);
        program.set("target_size", Vec2f(to.texture.size()));
        program.set("reach",
                    (first ? 0.25F : 0.5F) / Vec2f(glm::min(from.size(), to.texture.size())));
        program.set("weight", weight);
        frame.programs.fill();
    };
    filter(frame.targets.light, bloom_.front(), frame.view.exposure);
    for (std::size_t i = 1; i < bloom_.size(); ++i) filter(bloom_[i - 1].texture, bloom_[i], 1);
    const gl::Blending blending(GL_ONE);
    for (std::size_t i = bloom_.size() - 1; i > 0; --i)
        filter(bloom_[i].texture, bloom_[i - 1], 0.8);
}

void Film::tone_map(const Frame& frame, bool encoded, double weight) const {
    gl::Program& program = frame.programs.use("develop.frag", {{"ENCODED", encoded}});
    program.set("scene", frame.targets.light);
    program.set("bloom", bloom_.front().texture);
    program.set("exposure", frame.view.exposure);
    program.set("weight", weight);
    program.set("opaque", frame.view.transparent ? 0.0 : 1.0);
    frame.programs.fill();
}

void Film::develop(const Frame& frame) const {
    developed_.framebuffer.bind();
    tone_map(frame, true, 1);
}

void Film::smooth_into(const Frame& frame, GLuint framebuffer) const {
    bind_target(framebuffer, frame.camera);
    // Scaling up softens edges as it is.
    const bool scaled = developed_.texture.size() != glm::ivec2(frame.camera.size());
    gl::Program& program = frame.programs.use("smooth.frag", {{"SCALED", scaled}});
    program.set("developed", developed_.texture);
    program.set("picture_size", Vec2f(frame.camera.size()));
    frame.programs.fill();
}

void Film::add_sample(const Frame& frame, int index, int count) {
    if (!sum_) sum_.emplace(GL_RGBA16F, developed_.texture.size());
    sum_->framebuffer.bind();
    if (index == 0) glClear(GL_COLOR_BUFFER_BIT);
    const gl::Blending blending(GL_ONE);
    tone_map(frame, false, 1.0 / count);
}

void Film::average_into(const Frame& frame, GLuint framebuffer) const {
    bind_target(framebuffer, frame.camera);
    gl::Program& program = frame.programs.use("average.frag");
    program.set("sum", sum_->texture);
    program.set("opaque", frame.view.transparent ? 0.0 : 1.0);
    frame.programs.fill();
}

}  // namespace nebula
