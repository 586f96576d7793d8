#include "render/renderer.h"

#include <fmt/core.h>

#include "render/body_pass.h"
#include "render/overlay_pass.h"

namespace nebula {
namespace {

constexpr std::string_view resolve_vertex_source =
#include "resolve.vert.inc"
    ;
constexpr std::string_view resolve_fragment_source =
#include "resolve.frag.inc"
    ;

constexpr GLsizei samples = 4;

/// Makes a texture and attaches it to the bound framebuffer.
gl::Handle attach(GLenum attachment, GLenum format, const Camera& camera, bool multisampled) {
    const auto width = static_cast<GLsizei>(camera.width);
    const auto height = static_cast<GLsizei>(camera.height);
    const GLenum target = multisampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    gl::Handle texture(glGenTextures, glDeleteTextures);
    glBindTexture(target, texture.name());
    if (multisampled) {
        glTexImage2DMultisample(target, samples, format, width, height, GL_TRUE);
    } else {
        glTexImage2D(target, 0, static_cast<GLint>(format), width, height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, nullptr);
    }
    glFramebufferTexture(GL_FRAMEBUFFER, attachment, texture.name(), 0);
    if (glGetError() != GL_NO_ERROR ||
        glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Failure(fmt::format(
            "the graphics driver has no room for {}x{}; choose a smaller size", width, height));
    }
    return texture;
}

Image resolve(const gl::Handle& light, const Camera& camera) {
    const gl::Handle framebuffer(glGenFramebuffers, glDeleteFramebuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    const gl::Handle pixels = attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, camera, false);
    const gl::Program program(resolve_vertex_source, resolve_fragment_source);
    program.use();
    program.set("samples", samples);
    gl::bind_texture(0, light, GL_TEXTURE_2D_MULTISAMPLE);
    gl::Geometry().draw_quads();

    Image image(camera.width, camera.height);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, static_cast<GLsizei>(image.width), static_cast<GLsizei>(image.height),
                 GL_RGB, GL_UNSIGNED_BYTE, image.bytes.data());
    return image;
}

}  // namespace

Image render(const View& view, const Progress& progress) {
    const Camera& camera = view.camera;
    const gl::Handle framebuffer(glGenFramebuffers, glDeleteFramebuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    const gl::Handle light = attach(GL_COLOR_ATTACHMENT0, GL_RGBA16F, camera, true);
    const gl::Handle depth = attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, camera, true);
    glViewport(0, 0, static_cast<GLsizei>(camera.width), static_cast<GLsizei>(camera.height));
    glClearColor(0.0004F, 0.0006F, 0.0014F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    glEnable(GL_DEPTH_TEST);
    BodyPass bodies(view);
    bodies.draw_ground(progress.part(0, 0.8));
    OverlayPass().draw(view);
    bodies.draw_shells();
    glDisable(GL_DEPTH_TEST);

    Image image = resolve(light, camera);
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        throw Failure(
            fmt::format("OpenGL failed with error {:#x}; a smaller size may work", error));
    }
    progress.report(1);
    return image;
}

}  // namespace nebula
