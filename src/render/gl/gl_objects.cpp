#include "render/gl/gl_objects.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/graphics_context.h"

namespace nebula::gl {

Texture::Texture(GLenum target, GLenum format, const glm::ivec3& size, const Texels& texels)
    : target_(target), size_(size) {
    // Unit 0 is for setting textures up, and no program reads from it.
    glActiveTexture(GL_TEXTURE0);
    bind();
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    const glm::vec<3, std::size_t> extent(size);
    const Upload upload = upload_for(format, texels, extent.x * extent.y * extent.z);
    const auto fill = [&](GLenum part, const void* data) {
        glTexImage2D(part, 0, static_cast<GLint>(upload.format), size.x, size.y, 0,
                     upload.texels.channels, upload.texels.type, data);
    };
    if (target == GL_TEXTURE_2D) {
        fill(target, upload.texels.data);
    } else if (target == GL_TEXTURE_CUBE_MAP) {
        for (GLenum face = 0; face < 6; ++face) {
            fill(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face,
                 static_cast<const std::uint8_t*>(upload.texels.data) +
                     static_cast<std::ptrdiff_t>(face) * size.x * size.y);
        }
    } else {
        glTexImage3D(target, 0, static_cast<GLint>(upload.format), size.x, size.y, size.z, 0,
                     upload.texels.channels, upload.texels.type, upload.texels.data);
    }
    set(GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    set(GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    set(GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void Texture::set(GLenum parameter, GLint value) const {
    glActiveTexture(GL_TEXTURE0);
    bind();
    glTexParameteri(target_, parameter, value);
}

void Texture::repeat() const {
    set(GL_TEXTURE_WRAP_S, GL_REPEAT);
    set(GL_TEXTURE_WRAP_T, GL_REPEAT);
}

void Texture::make_mipmaps(GLint filter) const {
    set(GL_TEXTURE_MIN_FILTER, filter);
    glGenerateMipmap(target_);
}

Framebuffer::Framebuffer(std::initializer_list<const Texture*> colors, const Texture* depth)
    : size_((depth != nullptr ? depth : *colors.begin())->size()) {
    glBindFramebuffer(GL_FRAMEBUFFER, handle_.name());
    std::vector<GLenum> outputs;
    for (const Texture* color : colors) {
        outputs.push_back(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(outputs.size()));
        glFramebufferTexture2D(GL_FRAMEBUFFER, outputs.back(), GL_TEXTURE_2D, color->name(), 0);
    }
    if (depth != nullptr)
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth->name(),
                               0);
    glDrawBuffers(static_cast<GLsizei>(outputs.size()), outputs.data());
    glReadBuffer(outputs.empty() ? GL_NONE : GL_COLOR_ATTACHMENT0);
    check_errors();
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw GraphicsFailure(fmt::format(
            "the graphics driver has no room for {}x{}; choose a smaller size", size_.x, size_.y));
    }
}

void Framebuffer::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, handle_.name());
    glViewport(0, 0, size_.x, size_.y);
}

void Geometry::add(const void* records, std::size_t count, std::size_t bytes_each, GLuint divisor) {
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, buffers_.emplace_back(glGenBuffers, glDeleteBuffers).name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(count * bytes_each), records,
                 GL_STATIC_DRAW);
    for (std::size_t offset = 0; offset < bytes_each; offset += sizeof(glm::vec4)) {
        const auto floats = std::min<std::size_t>((bytes_each - offset) / sizeof(float), 4);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
        const auto* start = reinterpret_cast<const void*>(offset);
        glVertexAttribPointer(attributes_, static_cast<GLint>(floats), GL_FLOAT, GL_FALSE,
                              static_cast<GLsizei>(bytes_each), start);
        glVertexAttribDivisor(attributes_, divisor);
        glEnableVertexAttribArray(attributes_++);
    }
    if (divisor > 0) instances_ = static_cast<GLsizei>(count);
}

void Geometry::set_triangles(const std::vector<std::uint32_t>& indices) {
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER,
                 buffers_.emplace_back(glGenBuffers, glDeleteBuffers).name());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER,
                 static_cast<GLsizeiptr>(indices.size() * sizeof(std::uint32_t)), indices.data(),
                 GL_STATIC_DRAW);
    indices_ = indices.size();
}

void Geometry::draw_triangles(std::size_t first_index, std::size_t count) const {
    glBindVertexArray(array_.name());
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
    const auto* start = reinterpret_cast<const void*>(first_index * sizeof(std::uint32_t));
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(count), GL_UNSIGNED_INT, start,
                            instances_);
}

void Geometry::draw_quads(GLsizei count) const {
    glBindVertexArray(array_.name());
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
}

void read_pixels(const glm::ivec2& size, void* pixels) {
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    check_errors();
    // A browser tells of a lost context by an event, which a busy thread never gets. This shows it.
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw GraphicsFailure("the graphics driver stopped working");
}

void check_errors() {
    check_context();
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR) return;
    const std::string driver = driver_name();
    throw GraphicsFailure(
        error == GL_OUT_OF_MEMORY || error == GL_INVALID_VALUE
            ? fmt::format("{} has no room for this; choose a smaller size or a lower quality",
                          driver)
            : fmt::format("OpenGL failed with error {:#x} on {}", error, driver));
}

}  // namespace nebula::gl
