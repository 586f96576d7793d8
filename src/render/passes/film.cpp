#include "render/passes/film.h"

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

gl::Program& Film::use_tone_map(const Frame& frame, std::string_view vertex_file, bool encoded,
                                double weight) const {
    gl::Program& program = frame.programs.use(vertex_file, "develop.frag", {{"ENCODED", encoded}});
    program.set("scene", frame.targets.light);
    program.set("bloom", bloom_.front().texture);
    program.set("exposure", frame.view.exposure);
    program.set("weight", weight);
    program.set("opaque", frame.view.transparent ? 0.0 : 1.0);
    return program;
}

gl::Program& Film::use_smoothing(const Frame& frame, std::string_view vertex_file) const {
    // Scaling up softens edges as it is.
    const bool scaled = developed_.texture.size() != glm::ivec2(frame.camera.size());
    gl::Program& program = frame.programs.use(vertex_file, "smooth.frag", {{"SCALED", scaled}});
    program.set("developed", developed_.texture);
    program.set("picture_size", Vec2f(frame.camera.size()));
    return program;
}

void Film::develop(const Frame& frame) const {
    develop_into(frame, developed_.framebuffer.name());
}

void Film::smooth_into(const Frame& frame, GLuint framebuffer) const {
    bind_target(framebuffer, frame.camera);
    use_smoothing(frame, "screen.vert");
    frame.programs.fill();
}

void Film::develop_into(const Frame& frame, GLuint framebuffer) const {
    bind_target(framebuffer, frame.camera);
    use_tone_map(frame, "screen.vert", true, 1);
    frame.programs.fill();
}

void Film::smooth_limb(const BodyFrame& body, GLuint framebuffer) const {
    developed_.framebuffer.bind();
    body.fill_limb(use_tone_map(body.frame(), "limb.vert", true, 1), body.ground_bound(), 5);
    bind_target(framebuffer, body.frame().camera);
    body.fill_limb(use_smoothing(body.frame(), "limb.vert"), body.ground_bound(), 1.5);
}

void Film::add_sample(const Frame& frame, int index, int count) {
    if (!sum_) sum_.emplace(GL_RGBA16F, developed_.texture.size());
    sum_->framebuffer.bind();
    if (index == 0) glClear(GL_COLOR_BUFFER_BIT);
    const gl::Blending blending(GL_ONE);
    use_tone_map(frame, "screen.vert", false, 1.0 / count);
    frame.programs.fill();
}

void Film::average_into(const Frame& frame, GLuint framebuffer) const {
    bind_target(framebuffer, frame.camera);
    gl::Program& program = frame.programs.use("average.frag");
    program.set("sum", sum_->texture);
    program.set("opaque", frame.view.transparent ? 0.0 : 1.0);
    frame.programs.fill();
}

}  // namespace nebula
